"""A netlist in ngspice: the energy that it draws, and every net's value after each cycle."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from aebench.engine.workspace import Workspace
from aebench.probes.power.delayed import Circuit
from aebench.targets.asic.netlist.netlist import HIGH, LOW
from perf.spice_cells import Cells

VOLTS = 1.8
_EDGE_NS = 0.02
_STEP_NS = 0.02
_SUPPLIES = {"VPWR": "vdd", "VPB": "vdd", "VGND": "0", "VNB": "0"}


@dataclass(frozen=True)
class Transient:
    power_mw: float
    states: list[dict[int, bool]]  # Before the first cycle, and after each.


def simulate(
    work: Workspace,
    circuit: Circuit,
    cells: Cells,
    liberty: str,
    period_ns: float,
    inputs: Sequence[dict[int, int]],
) -> Transient:
    """`inputs` are the nets' values in each cycle. The first two only fill the register."""
    nets = [net for net in circuit.model.nets if net not in (LOW, HIGH)]
    lines = [*_netlist(circuit, cells, liberty), *_stimulus(circuit, period_ns, inputs)]
    rows = _transient(work, cells, lines, [f"n{net}" for net in nets], period_ns, len(inputs))[1:]
    energy_pj = rows[-1][0] - rows[0][0]
    states = [
        {net: volts > VOLTS / 2 for net, volts in zip(nets, row[1:], strict=True)}
        | {LOW: False, HIGH: True}
        for row in rows
    ]
    return Transient(energy_pj / (period_ns * (len(rows) - 1)), states)


def _transient(
    work: Workspace, cells: Cells, lines: list[str], nodes: list[str], period_ns: float, count: int
) -> list[list[float]]:
    """After each of `count` periods: the picojoules drawn so far, and the nodes' volts."""
    deck = [
        "* A deck of perf/spice_deck.py",
        cells.text,
        f"Vdd vdd 0 {VOLTS}",
        f"Fmeter energy 0 Vdd {VOLTS}",
        "Cmeter energy 0 1p",
        *lines,
        ".temp 25",
        ".control",
        "set num_threads=1 wr_singlescale",
        f"tran {period_ns}n {period_ns * (count + 0.01)}n 0 {_STEP_NS}n uic",
        "linearize",
        f"wrdata values.txt {' '.join(f'v({node})' for node in ['energy', *nodes])}",
        "quit",
        ".endc",
        ".end",
    ]
    work.write("deck.cir", "\n".join(deck) + "\n")
    work.write(".spiceinit", "set ngbehavior=hsa\nset ng_nomodcheck\n")
    work.run(["ngspice", "-b", "deck.cir"], "ngspice.log")
    rows = [list(map(float, line.split()[1:])) for line in work.read("values.txt").splitlines()]
    if len(rows) <= count:
        raise work.failure("ngspice stopped early", "ngspice.log")
    return rows[1 : count + 1]


def _instance(name: str, cell: str, cells: Cells, nodes: dict[str, str]) -> str:
    return f"X{name} {' '.join((_SUPPLIES | nodes)[pin] for pin in cells.pins[cell])} {cell}"


def _netlist(circuit: Circuit, cells: Cells, liberty: str) -> Iterator[str]:
    """With the loads that OpenSTA sees."""
    sinks: Counter[int] = Counter()
    for index, each in enumerate(circuit.netlist.instances):
        pins = circuit.model.instances[each.name]
        sinks.update(pins[pin] for pin in circuit.library.cells[each.cell].inputs)
        yield _instance(str(index), each.cell, cells, {pin: f"n{net}" for pin, net in pins.items()})
    for index, terminal in enumerate(circuit.netlist.terminals):
        if not terminal.is_input:
            sinks[terminal.net] += 1
            yield f"Cport{index} n{terminal.net} 0 {circuit.library.output_load_pf}p"
    for net, fanout in sinks.items():
        yield f"C{net} n{net} 0 {_wire_pf(liberty, circuit.library.wire_load, fanout)}p"


def _wire_pf(liberty: str, model: str, fanout: int) -> float:
    group = liberty[liberty.index(f'wire_load("{model}")') :].partition("}")[0]
    values = {name: float(value) for name, value in re.findall(r"(\w+) : (\S+);", group)}
    lengths = [float(length) for length in re.findall(r"fanout_length\( *\d+, *(\S+)\)", group)]
    beyond = max(0, fanout - len(lengths))
    return values["capacitance"] * (lengths[fanout - beyond - 1] + beyond * values["slope"])


def _stimulus(
    circuit: Circuit, period_ns: float, inputs: Sequence[dict[int, int]]
) -> Iterator[str]:
    """Ideal sources, so that the inputs' nets are charged to the host, as they are by OpenSTA."""
    clock = circuit.netlist.ports()[circuit.clock_port][0].net
    yield f"Vclock n{clock} 0 {_pulse(period_ns, _EDGE_NS)}"
    for net in inputs[0]:
        points = [f"0 {VOLTS * inputs[0][net]}"]
        for cycle in range(1, len(inputs)):
            # A quarter of a period keeps the flip-flops' hold time.
            start_ns = (cycle + 0.25) * period_ns
            points.append(f"{start_ns:.4f}n {VOLTS * inputs[cycle - 1][net]}")
            points.append(f"{start_ns + 4 * _EDGE_NS:.4f}n {VOLTS * inputs[cycle][net]}")
        yield f"V{net} n{net} 0 pwl({' '.join(points)})"


def _pulse(period_ns: float, edge_ns: float) -> str:
    """It rises just after the start of each period."""
    high_ns = period_ns / 2 - edge_ns
    return f"pulse(0 {VOLTS} 0.001n {edge_ns}n {edge_ns}n {high_ns}n {period_ns}n)"
