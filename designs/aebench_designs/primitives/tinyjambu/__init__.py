"""The keyed permutation of TinyJAMBU-128."""
