"""CLEFIA-128."""
