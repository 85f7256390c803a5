"""SpongeWrap over lightweight permutations."""
