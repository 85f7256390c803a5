"""The 176-bit permutation of d-Quark."""
