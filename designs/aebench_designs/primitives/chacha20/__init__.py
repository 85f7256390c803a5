"""The ChaCha20 block function."""
