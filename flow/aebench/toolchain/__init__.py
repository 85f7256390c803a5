"""Installs and launches the pinned tools. All their quirks live here."""
