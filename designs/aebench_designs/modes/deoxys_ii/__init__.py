"""Deoxys-II, the mode that resists repeated nonces."""
