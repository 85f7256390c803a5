"""CLOC: cipher feedback with a CBC-MAC, for short messages."""
