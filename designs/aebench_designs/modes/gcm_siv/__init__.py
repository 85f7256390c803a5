"""GCM-SIV, over any cipher with blocks and keys of 128 bits."""
