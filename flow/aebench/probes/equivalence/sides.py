"""Reads the two sides of the proof as one-bit gates. Nothing here optimises."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from aebench.engine.steps import File
from aebench.engine.workspace import Workspace
from aebench.errors import DesignError
from aebench.probes.equivalence.aig import ONE, ZERO, Bit, X
from aebench.probes.equivalence.circuit import WRITE_BLIF, Circuit
from aebench.rtl.yosys import Json, run_yosys, take_module


@dataclass(frozen=True)
class Register:
    """One stored bit of the RTL."""

    name: str
    aliases: list[tuple[str, int]]  # The signals that carry it, each with its position in them.
    initial: bool | None  # Only an array has one. If nothing writes the bit, that is its value.

    @property
    def initial_bit(self) -> Bit:
        return {None: X, False: ZERO, True: ONE}[self.initial]


def read_rtl(
    work: Workspace, elaborated: File, top: str, *, with_sources: bool = False
) -> tuple[Circuit, dict[str, Register]]:
    """Also gives the registers, by the names of their cells."""
    work.link("elaborated.il", elaborated.path)
    work.link("pmux.v", Path(__file__).with_name("pmux.v"))
    commands = [
        "read_rtlil elaborated.il",
        "memory_collect",
        "memory_map",
        "opt_expr -keepdc t:$pow",  # A power has no gates until it is written as a shift.
        "techmap -map pmux.v",
        "techmap",
        "dffunmap",
        "json -o registers.json w:* w:$* %d t:$_*DFF* t:$_DLATCH*",
        f"{WRITE_BLIF}{' -attr' * with_sources} rtl.blif",
    ]
    run_yosys(work, "rtl", commands)
    circuit = _take_blif(work, "rtl.blif")
    if circuit.other_cells:
        raise DesignError(f"the proof has no model of the RTL's {min(circuit.other_cells)}")
    return circuit, dict(_registers(take_module(work, "registers.json", top), circuit))


def read_cells(work: Workspace, netlist: File, liberty: File, top: str, models: str) -> Circuit:
    """Yosys reads the cells' functions, so the proof does not share the optimiser's idea of them.

    A cell without a function, such as a tap, drives nothing. Yosys reads no state table, so
    `models` has Verilog for the integrated clock gates.
    """
    work.link("cells.lib", liberty.path)
    work.link("netlist.v", netlist.path)
    work.write("models.v", models)
    commands = [
        "read_liberty -ignore_miss_func cells.lib",
        "read_verilog -overwrite models.v",
        "proc",
        "read_verilog netlist.v",
        f"hierarchy -top {top}",
        f"select * {top} %d",
        "techmap",
        "opt_clean",
        "select -clear",
        "dffunmap",
        "flatten -noscopeinfo",
        f"hierarchy -top {top}",
        f"{WRITE_BLIF} netlist.blif",
    ]
    run_yosys(work, "netlist", commands)
    return _take_blif(work, "netlist.blif")


def read_flat(work: Workspace, netlist: File) -> Circuit:
    """A netlist whose cells are already replaced by their models."""
    work.link("flat.il", netlist.path)
    run_yosys(work, "netlist", ["read_rtlil flat.il", "simplemap", f"{WRITE_BLIF} netlist.blif"])
    circuit = _take_blif(work, "netlist.blif")
    if circuit.other_cells:
        raise DesignError(f"the proof has no model of the netlist's {min(circuit.other_cells)}")
    return circuit


def _take_blif(work: Workspace, name: str) -> Circuit:
    circuit = Circuit.read(work.read(name).splitlines())
    (work.folder / name).unlink()
    return circuit


def _registers(module: Json, circuit: Circuit) -> Iterator[tuple[str, Register]]:
    aliases: dict[int, list[tuple[str, int]]] = {}
    initial: dict[int, bool] = {}
    for wire, details in module["netnames"].items():
        for position, bit in enumerate(details["bits"]):
            aliases.setdefault(bit, []).append((wire, position))
        digits = zip(details["bits"], reversed(details["attributes"].get("init", "")), strict=False)
        initial |= {bit: digit == "1" for bit, digit in digits if digit in "01"}
    for name, cell in module["cells"].items():
        key = re.sub("[#=<>]", "?", name)  # As BLIF spells it.
        (bit,) = cell["connections"]["Q"]
        net = circuit.flip_flops[key].pins["Q"]
        yield key, Register(net, aliases.get(bit, []), initial.get(bit))
