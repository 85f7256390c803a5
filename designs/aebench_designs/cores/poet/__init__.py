"""POET: a block cipher between two hash chains."""
