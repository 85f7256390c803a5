"""OCB3, over any cipher with 128-bit blocks."""
