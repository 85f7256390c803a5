"""AES-OTR: a two-round Feistel network over pairs of blocks."""
