"""Runs and caches steps, within limits, and fingerprints what decides their results."""
