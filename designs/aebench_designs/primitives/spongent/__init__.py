"""Two of the permutations of Spongent, with 176 and 160 bits."""
