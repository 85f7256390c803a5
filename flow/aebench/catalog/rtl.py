"""A design's hardware as a value."""

import re

from aebench.catalog.manifest import Level, Setting, VerilogStandard, VhdlStandard
from aebench.engine.fingerprint.texts import tokens
from aebench.schema import Value

VHDL_SUFFIXES = (".vhd", ".vhdl")


class Source(Value):
    name: str  # As the user knows it; never an absolute path.
    text: str
    library: str | None = None  # Of VHDL, if the manifest names it.

    @property
    def is_vhdl(self) -> bool:
        return self.name.lower().endswith(VHDL_SUFFIXES)

    def essence(self) -> tuple[str, ...]:
        return self.name, "\0".join(tokens(self.name, self.text)), *filter(None, [self.library])


class Rtl(Value):
    """All that decides the hardware."""

    top: str
    clock: str
    reset: str
    reset_active: Level
    parameters: dict[str, Setting]
    defines: dict[str, str]
    sources: tuple[Source, ...]
    headers: dict[str, str]  # By the names under which the sources include them.
    verilog_standard: VerilogStandard
    vhdl_standard: VhdlStandard
    vhdl_tables: dict[str, str] | None = None  # The files that the VHDL reads, by its names.
    harden: str | None
    keep: tuple[str, ...]
    tables: dict[str, str] | None = None  # The words of each file that $readmem reads.
    tie: dict[str, int] | None = None
    open: tuple[str, ...] | None = None
    assertions: bool | None = None  # Its simulation runs them.
    firmware: dict[str, str] | None = None  # Its C, headers and linker script, by their names.
    accelerator: str | None = None  # The module that the firmware can also do without.

    @property
    def has_vhdl(self) -> bool:
        return any(source.is_vhdl for source in self.sources)

    def literals(self) -> dict[str, str]:
        """The parameters' values in Verilog."""
        return {name: _literal(value) for name, value in self.parameters.items()}

    def essence(self) -> dict[str, object]:
        firmware = {n: "\0".join(tokens("any.h", t)) for n, t in (self.firmware or {}).items()}
        return {name: value for name, value in self if value is not None} | {
            **({"firmware": firmware} if firmware else {}),
            "sources": [source.essence() for source in self.sources],
            "headers": {name: "\0".join(tokens("", text)) for name, text in self.headers.items()},
        }


def _literal(value: Setting) -> str:
    if isinstance(value, str):
        return value if re.fullmatch(r"\d*'[sS]?[bodhBODH]\w+", value) else f'"{value}"'
    if -(2**31) <= value < 2**31:
        return str(int(value))
    bits = max(64, value.bit_length() + 1)  # A number without a size has only 32 bits.
    return f"{bits}'sh{value % 2**bits:x}"
