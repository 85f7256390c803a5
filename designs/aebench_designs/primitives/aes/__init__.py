"""AES-128, and the model of AES-256."""
