"""Area and power for each module of the RTL."""
