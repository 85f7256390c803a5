"""Ascon-AEAD128, NIST's lightweight standard."""
