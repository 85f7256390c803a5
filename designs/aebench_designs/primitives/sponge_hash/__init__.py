"""A hash made from any permutation."""
