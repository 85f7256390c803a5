"""Block ciphers by themselves, without a mode."""
