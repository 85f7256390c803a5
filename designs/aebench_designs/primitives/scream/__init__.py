"""The tweakable block cipher of SCREAM v3."""
