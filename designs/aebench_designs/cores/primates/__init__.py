"""PRIMATEs: the mode APE over the permutation PRIMATE."""
