"""Grain-128AEADv2, a stream cipher with its own authentication."""
