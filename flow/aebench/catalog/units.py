"""Outlines RTL in either language."""

from aebench.catalog.outline import Outline, Unit
from aebench.catalog.rtl import Source
from aebench.catalog.vhdl import outline_vhdl


def read_outline(source: Source) -> Outline:
    if source.is_vhdl:
        return outline_vhdl(source.text)
    from aebench.catalog.verilog import outline_verilog  # Late, since slang is slow to load.

    return outline_verilog(source.text)


def read_units(source: Source) -> tuple[Unit, ...]:
    return read_outline(source).units
