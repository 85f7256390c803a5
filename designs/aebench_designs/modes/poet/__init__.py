"""POET with the four-round AES hash."""
