"""ACORN, a stream cipher with its own authentication."""
