"""VHDL ignores the case of names, and Verilog does not."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from aebench.catalog.lexing import words
from aebench.catalog.rtl import Rtl
from aebench.catalog.units import read_units
from aebench.rtl.vhdl.netlist import Instance


@dataclass(frozen=True)
class Spelling:
    """Of a module."""

    module: str
    parameters: Sequence[str]
    ports: Sequence[str]

    def apply(self, instance: Instance) -> None:
        instance.module = self.module
        instance.inputs = {spelled(p, self.ports): b for p, b in instance.inputs.items()}
        instance.outputs = {spelled(p, self.ports): g for p, g in instance.outputs.items()}
        settings = instance.parameters.items()
        instance.parameters = {spelled(name, self.parameters): text for name, text in settings}


def spelled(name: str, known: Sequence[str]) -> str:
    return name if name in known else next((k for k in known if k.lower() == name.lower()), name)


def verilog_spellings(rtl: Rtl) -> dict[str, Spelling]:
    """By the modules' names in lower case."""
    found = {}
    for source in (source for source in rtl.sources if not source.is_vhdl):
        assigned = [a.text for a, b in pairwise(words(source.text)) if b.text == "="]
        for unit in read_units(source):
            if unit.kind == "module":
                parameters = [name for name in assigned if name not in unit.ports]
                found[unit.name.lower()] = Spelling(unit.name, parameters, unit.ports)
    return found
