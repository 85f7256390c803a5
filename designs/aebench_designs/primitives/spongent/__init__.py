"""The 176-bit permutation of Spongent-160/160/16."""
