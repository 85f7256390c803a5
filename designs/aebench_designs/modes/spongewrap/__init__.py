"""SpongeWrap, over any permutation."""
