"""The ASIC target: synthesis, placement and routing with a standard-cell library."""
