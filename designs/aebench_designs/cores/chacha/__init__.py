"""ChaCha20-Poly1305."""
