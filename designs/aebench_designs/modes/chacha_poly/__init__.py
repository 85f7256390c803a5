"""The AEAD construction of RFC 8439, from ChaCha20 and Poly1305."""
