"""Modes of operation, each written once over any primitive that fits."""
