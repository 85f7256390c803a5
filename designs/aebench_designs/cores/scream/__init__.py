"""SCREAM: the mode TAE over a tweakable LS-design."""
