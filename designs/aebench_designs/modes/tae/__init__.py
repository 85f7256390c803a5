"""The mode of SCREAM v3, a variant of tweakable authenticated encryption (TAE)."""
