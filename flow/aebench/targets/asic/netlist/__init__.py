"""Cell libraries and gate-level netlists as Python values."""
