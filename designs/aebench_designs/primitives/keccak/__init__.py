"""Keccak-f[200]."""
