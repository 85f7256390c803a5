"""Encrypt-then-MAC: CBC, then HMAC."""
