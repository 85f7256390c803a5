"""Where an outside core comes from: the manifest's `source`, its checkout, and its fetching."""
