"""OTR, over any cipher with 128-bit blocks."""
