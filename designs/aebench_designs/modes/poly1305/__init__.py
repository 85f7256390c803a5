"""Poly1305, the one-time authenticator."""
