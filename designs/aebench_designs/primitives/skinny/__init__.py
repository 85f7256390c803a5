"""The tweakable block cipher SKINNY-128-384+."""
