"""Encrypt-then-MAC: a block cipher in CBC, with HMAC."""
