"""Deoxys-I and Deoxys-II, over the tweakable cipher Deoxys-BC."""
