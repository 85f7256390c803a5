"""PRIMATE-120, the permutation p1 and its inverse."""
