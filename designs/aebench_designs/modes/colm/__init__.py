"""COLM without intermediate tags, over any cipher with 128-bit blocks."""
