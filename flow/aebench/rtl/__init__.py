"""The one front end: stages the sources, converts VHDL, elaborates, and applies the rules."""
