"""The state register and the sequencing that all permutations share."""
