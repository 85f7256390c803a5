"""APE, the mode of PRIMATEs that tolerates repeated nonces."""
