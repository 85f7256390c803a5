"""Jobs: one design through one stage, from RTL to its record."""
