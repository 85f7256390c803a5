"""EAX, over any cipher with blocks of 128 or 64 bits."""
