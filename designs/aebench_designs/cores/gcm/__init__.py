"""GCM: counter mode with GHASH."""
