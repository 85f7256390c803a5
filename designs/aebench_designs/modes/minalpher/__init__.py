"""The AEAD mode of Minalpher v1.1."""
