"""AEGIS, which is built from the AES round."""
