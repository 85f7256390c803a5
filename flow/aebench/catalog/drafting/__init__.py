"""Writes a first manifest for a folder of RTL."""
