"""Area, timing and power of one netlist, and the figures that follow from them."""
