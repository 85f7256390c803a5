"""Replays cycles on a netlist whose cells have their delays, in the simulator of delayed.cpp."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from aebench.engine.steps import File, Steps, step
from aebench.engine.workspace import Workspace
from aebench.errors import DesignError
from aebench.probes.power.saif import Counts
from aebench.probes.power.sdf import Arc
from aebench.targets.asic.netlist.boolean import truth_of
from aebench.targets.asic.netlist.gates import GateModel
from aebench.targets.asic.netlist.library import Cell, Library
from aebench.targets.asic.netlist.netlist import Netlist
from aebench.toolchain.compiler import STRICT_WARNINGS

_PROGRAM, _CIRCUIT, _RESULT, _LOG = "delayed", "circuit.txt", "result.txt", "delayed.log"
_FORCED, _CLOCKED, _NEXT, _UNTIMED = 2, 4, 8, 16  # Of delayed.cpp.
# Of the period. If nothing switches later than this, the delays are not the netlist's.
_LEAST_SETTLING = 0.02


@dataclass(frozen=True)
class Cycle:
    """Its operation's number, and the sum of its toggles' weights, without delays and with them."""

    operation: int
    ideal: float
    delayed: float


@dataclass(frozen=True)
class Replay:
    """A hazard is too short to change a net's time at each level, so only the toggles differ."""

    cycles: Sequence[Cycle]
    ideal: Counts
    delayed: Counts

    def __add__(self, more: "Replay") -> "Replay":
        cycles = [*self.cycles, *more.cycles]
        return Replay(cycles, self.ideal + more.ideal, self.delayed + more.delayed)


@dataclass(frozen=True)
class Circuit:
    """A netlist, with the program that simulates it."""

    program: File
    netlist: Netlist
    library: Library
    model: GateModel
    clock_port: str
    period_ns: float  # The least at which the netlist meets set-up.
    io_latency_ns: float  # Zero if the clock is ideal.


class Delayed:
    def __init__(
        self,
        work: Workspace,
        circuit: Circuit,
        delays_ns: Mapping[Arc, tuple[float, float]],
        weights: Mapping[int, float],
    ) -> None:
        """`weights` are those of a toggle, by net."""
        self._work, self._circuit = work, circuit
        self._text = _describe(circuit, delays_ns, weights)

    def replay(self, sample: Path, first: int, count: int) -> Replay:
        """Raises unless every net ends every cycle at the value that `sample` has for it."""
        work, circuit = self._work, self._circuit
        work.write(_CIRCUIT, self._text)
        work.run([circuit.program.path, _CIRCUIT, sample, str(first), str(count), _RESULT], _LOG)
        rows = [line.split() for line in work.read(_RESULT).splitlines()]
        for name in (_CIRCUIT, _RESULT):
            (work.folder / name).unlink()

        cycles, last_ps = [], 0
        for operation, ideal, delayed, settled_ps, wrong in rows[:count]:
            if int(wrong) >= 0:
                raise DesignError(
                    f"glitch power is refused: with delays, {_driver(circuit, int(wrong))} ends "
                    f"a cycle of operation {int(operation) + 1} with another value than without"
                )
            cycles.append(Cycle(int(operation), float(ideal), float(delayed)))
            last_ps = max(last_ps, int(settled_ps))
        if last_ps < _LEAST_SETTLING * 1000 * circuit.period_ns:
            raise DesignError("glitch power is refused: the simulation shows no delays")
        nets = dict(zip(circuit.model.nets, rows[count:], strict=True))
        without, with_delays = (
            Counts(cycles=count, nets={n: (int(row[i]), int(row[2])) for n, row in nets.items()})
            for i in (0, 1)
        )
        return Replay(cycles, without, with_delays)


def _driver(circuit: Circuit, place: int) -> str:
    return next(
        f"{instance.name}/{pin}"
        for instance in circuit.netlist.instances
        for pin in circuit.library.cells[instance.cell].outputs
        if circuit.model.instances[instance.name][pin] == circuit.model.nets[place]
    )


def _describe(
    circuit: Circuit, delays_ns: Mapping[Arc, tuple[float, float]], weights: Mapping[int, float]
) -> str:
    """For delayed.cpp, to which each output of a cell is a gate."""
    netlist, model = circuit.netlist, circuit.model
    place = {net: index for index, net in enumerate(model.nets)}
    tables: list[int] = []
    starts: dict[tuple[str, str, bool], int] = {}
    network = set(model.clock_network)
    gates = []
    for instance in netlist.instances:
        cell, pins = circuit.library.cells[instance.cell], model.instances[instance.name]
        on_clock = cell.storage is not None and pins[cell.storage.clock_pin] in network
        for output in cell.outputs:
            if (kind := (instance.cell, output, on_clock)) not in starts:
                starts[kind] = len(tables)
                tables += _table(cell, output, on_clock=on_clock)
            is_ideal = pins[output] in network and not circuit.io_latency_ns
            timed = {
                pin: delays_ps(delays_ns, (instance.name, pin, output))
                for pin in ([] if is_ideal else timed_inputs(cell, output))
            }
            # A set or a clear takes the delay of the clock.
            other = max(timed.values(), default=(1, 1))
            gate = [starts[kind], place[pins[output]], len(cell.inputs)]
            for pin in cell.inputs:
                gate += [place[pins[pin]], *timed.get(pin, other)]
            gates.append(" ".join(map(str, gate)))
    clock = netlist.ports()[circuit.clock_port][0].net
    inputs = [place[t.net] for t in netlist.terminals if t.is_input and t.net != clock]
    words: list[object] = [model.port_size // 8, place[clock], round(1000 * circuit.io_latency_ns)]
    for part in ([weights.get(net, 0) for net in model.nets], inputs, tables, gates):
        words += [len(part), *part]
    return "\n".join(map(str, words)) + "\n"


def delays_ps(delays_ns: Mapping[Arc, tuple[float, float]], arc: Arc) -> tuple[int, int]:
    rise_ns, fall_ns = delays_ns.get(arc, (0, 0))
    if rise_ns == fall_ns == 0:
        instance, source, target = arc
        raise DesignError(
            f"glitch power is refused: the SDF has no delay from {source} to {target} of {instance}"
        )
    # After a slow edge a table can give a delay below zero.
    return max(1, round(1000 * rise_ns)), max(1, round(1000 * fall_ns))


def timed_inputs(cell: Cell, output: str) -> list[str]:
    template = cell.outputs[output]
    if storage := cell.storage:
        template = storage.clock + storage.next_state * (storage.kind == "latch")
    return [pin for pin in cell.inputs if f"{{{pin}}}" in template]


def _table(cell: Cell, output: str, *, on_clock: bool) -> Iterator[int]:
    """For each value of the inputs, the first lowest, and above them the output's own."""
    storage, function = cell.storage, cell.outputs[output]
    names = {pin: pin for pin in cell.inputs}
    inverted = False
    if storage and storage.kind != "clock gate":
        levels = {storage.state: "0", storage.inverted_state: "1"}
        inverted = bool(truth_of(function.format_map(levels), ()))
        names |= {storage.state: f"({'!' * inverted}{output})"}
        names |= {storage.inverted_state: f"(!{names[storage.state]})"}

    def holds(template: str | None, row: int) -> int:
        return truth_of((template or "0").format_map(names), (*cell.inputs, output)) >> row & 1

    for row in range(2 << len(cell.inputs)):
        if not storage:
            yield _FORCED | holds(function, row)
            continue
        active, clear, preset = (
            holds(t, row) for t in (storage.clock, storage.clear, storage.preset)
        )
        value = (1 - clear if clear or preset else holds(storage.next_state, row)) ^ inverted
        if storage.kind == "flip-flop":
            yield _CLOCKED * active | _FORCED * (clear | preset) | (_NEXT | 1) * value
        elif storage.kind == "clock gate":  # Like a flip-flop that a low clock clears.
            yield (_FORCED if active else _CLOCKED) | _NEXT * value
        else:
            held = _NEXT * (row >> len(cell.inputs)) if on_clock else _UNTIMED
            yield (_FORCED if active | clear | preset else _CLOCKED) | held | value


def delay_simulator(steps: Steps) -> File:
    return _compile(steps).file(_PROGRAM)


@step("Compile the delay simulator", tools=["c++"])
def _compile(work: Workspace) -> None:
    flags = [*STRICT_WARNINGS, "-std=c++17", "-O2", "-static-libstdc++", "-static-libgcc", "-s"]
    work.run(["c++", *flags, Path(__file__).with_name("delayed.cpp"), "-o", _PROGRAM], _LOG)
