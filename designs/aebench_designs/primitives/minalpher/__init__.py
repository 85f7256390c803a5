"""Minalpher-P, the permutation of Minalpher v1.1."""
