"""Deoxys-BC-256, in the versions 1.3 and 1.41."""
