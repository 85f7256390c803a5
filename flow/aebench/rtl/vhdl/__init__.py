"""Turns the VHDL of a design into Verilog, by way of the netlist that GHDL elaborates."""

from aebench.rtl.vhdl.conversion import without_vhdl

__all__ = ["without_vhdl"]
