"""The Ascon permutation."""
