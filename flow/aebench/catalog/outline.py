"""What a file of RTL declares and names, read alone and with every `ifdef branch switched on.

It serves to find and order files. The compilers have the last word.
"""

from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Unit:
    """Names from VHDL are in lower case."""

    # A body is an architecture or a package's body, and has the name of what it belongs to.
    # A configuration is both: a body of its entity, and a unit that needs only that entity.
    kind: Literal["module", "package", "macro", "body", "configuration"]
    name: str
    ports: tuple[str, ...] = ()
    needs: frozenset[str] = frozenset()  # With some names that are not units.
    outputs: frozenset[str] = frozenset()  # The ports that are not inputs.


@dataclass(frozen=True)
class Outline:
    units: tuple[Unit, ...]
    constants: dict[str, str] = field(default_factory=dict)  # Values as written, in lower case.
    library_needs: frozenset[tuple[str, str]] = frozenset()  # Libraries of VHDL, and their units.
    foreign_macros: frozenset[str] = frozenset()  # Used, but neither defined nor tested here.
    includes: tuple[str, ...] = ()
    falling_edges: frozenset[str] = frozenset()  # The signals after a `negedge`.
    is_systemverilog: bool = False  # Whether it uses keywords that Verilog-2005 lacks.
