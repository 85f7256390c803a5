"""The times at a routed core's ports, for one load on its outputs and one slew at each input."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from aebench.engine.steps import File, step
from aebench.engine.workspace import Workspace
from aebench.schema import Value
from aebench.targets.asic.netlist.liberty import Group
from aebench.targets.asic.optimiser.tables import EDGES, interpolate
from aebench.targets.asic.timing.sta import Subject, run_sta
from aebench.targets.asic.timing.through import through_unclocked

MODEL = "model.lib"


class Arc(NamedTuple):
    """As in Liberty."""

    related_pin: str
    timing_type: str
    timing_sense: str

    @property
    def cause(self) -> str:
        """Of an output's change: an edge of the clock, or any input."""
        return self.timing_type if self.timing_type.endswith("_edge") else "combinational"


class Times(Value):
    """In ns, by the port's edge."""

    arc: Arc
    late: dict[str, float]  # An output's longest delay, or an input's set-up or hold time.
    early: dict[str, float]  # Of an output. Every input gets the delay of the quickest.


class PortTimes(Value):
    load_pf: float
    input_slews_ns: dict[str, float]
    output_slews_ns: dict[str, dict[str, tuple[float, float]]]  # By edge, the least and the most.
    times: dict[str, list[Times]]  # By port.
    stretch_ns: float  # What the clock's driving cell adds to its high half.


@step("Time the macro's ports", tools=["openroad", "libparse"])
def time_ports(
    work: Workspace, subject: Subject, period_ns: float, load_pf: float, slow_slew_ns: float
) -> PortTimes:
    """Without a slow slew, each input has the one that the method's driving cell gives it."""
    assert subject.spef
    spef = work.folder / "loaded.spef"
    spef.write_text(_with_loads(subject.spef.path.read_text(), load_pf))
    unloaded = subject.constraints.model_copy(update={"output_load": 0.0})
    rows = run_sta(
        work,
        replace(subject, spef=File.at(spef), constraints=unloaded),
        Path(__file__).parent / "tcl" / "port_times.tcl",
        period_ns,
        model=MODEL,
        slow_slew_ns=slow_slew_ns,
        **through_unclocked(work, subject),
    )
    spef.unlink()
    (cell,) = Group.read(work.folder / MODEL).groups("cell")
    slews: dict[str, dict[str, tuple[float, float]]] = defaultdict(dict)
    for port, edge, least, most in rows["output_slews"]:
        slews[port][edge] = float(least), float(most)
    return PortTimes(
        load_pf=load_pf,
        input_slews_ns={port: float(slew) for port, slew in rows["input_slew"]},
        output_slews_ns=slews,
        times=_times(cell, rows, subject.constraints.clock_port),
        stretch_ns=float(rows["stretch_ns"][0][0]),
    )


def _times(cell: Group, rows: dict[str, list[list[str]]], clock: str) -> dict[str, list[Times]]:
    pins = (pin for holder in (cell, *cell.groups("bus")) for pin in holder.groups("pin"))
    late = {
        pin.name: {
            Arc(*map(arc.text, Arc._fields)): dict(_values(pin, arc))
            for arc in pin.groups("timing")
        }
        for pin in pins
        if pin.name != clock
    }
    for port, edge, setup in rows.get("borrowing", []):
        setups = late[port].setdefault(Arc(clock, "setup_falling", ""), {})
        setups[edge] = max(float(setup), setups.get(edge, -math.inf))
    early: dict[tuple[str, str], dict[str, float]] = defaultdict(dict)
    for port, cause, edge, delay in rows.get("earliest", []):
        early[port, cause][edge] = float(delay)
    return {
        port: [Times(arc=arc, late=arcs[arc], early=early[port, arc.cause]) for arc in arcs]
        for port, arcs in late.items()
    }


def _values(pin: Group, arc: Group) -> Iterator[tuple[str, float]]:
    """A table of delays is right only at the pin's own load: its slope may be another arc's."""
    for edge in EDGES.values():
        if table := arc.group(f"cell_{edge}") or arc.group(f"{edge}_constraint"):
            (loads,), (values,) = table.rows("index_1") or [[0.0]], table.rows("values")
            yield edge, interpolate(loads, values, pin.number("capacitance"))


def _with_loads(spef: str, load_pf: float) -> str:
    """OpenSTA makes its model without the loads that the constraints give."""
    ((scale, unit),) = re.findall(r"^\*C_UNIT (\S+) (\w+)", spef, re.MULTILINE)
    load = load_pf / (float(scale) * {"PF": 1, "FF": 1e-3}[unit])
    output = r"^\*P (\S+) O\n(?:\*[PI] .*\n)*\*CAP\n"
    return re.sub(output, lambda net: f"{net[0]}99999 {net[1]} {load}\n", spef, flags=re.MULTILINE)
