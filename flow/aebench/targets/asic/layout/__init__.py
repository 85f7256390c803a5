"""Placement and routing, as LibreLane flows."""
