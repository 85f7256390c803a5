"""Minalpher: a tweakable Even-Mansour cipher over Minalpher-P."""
