"""Doubling in GF(2^128) and GF(2^64), from which modes derive their masks."""
