"""Deoxys-I, the mode for nonces that never repeat."""
