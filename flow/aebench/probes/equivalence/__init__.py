"""The proof that a netlist is equivalent to its RTL."""
