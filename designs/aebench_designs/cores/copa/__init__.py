"""AES-COPA: two layers of encryption around a running sum."""
