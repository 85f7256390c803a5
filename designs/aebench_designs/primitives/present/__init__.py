"""PRESENT-80."""
