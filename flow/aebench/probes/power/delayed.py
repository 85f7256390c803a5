"""Replays cycles on a netlist whose cells have their delays, in Icarus Verilog.

Each instance gets its delays as parameters. Icarus's own SDF reader skips conditional paths, and
loses other delays with no more than a warning.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from aebench.engine.workspace import Workspace
from aebench.errors import DesignError
from aebench.probes.power.sdf import Arc
from aebench.targets.asic.netlist.gates import GateModel, cell_behaviour
from aebench.targets.asic.netlist.library import Cell, Library
from aebench.targets.asic.netlist.netlist import HIGH, LOW, Netlist

_LOG, _VCD = "icarus.log", "nets.vcd"


@dataclass(frozen=True)
class Delayed:
    netlist: Netlist
    library: Library
    model: GateModel
    clock_port: str
    delays_ns: Mapping[Arc, tuple[float, float]]
    period_ns: float  # One at which the netlist meets set-up.
    io_latency_ns: float

    def toggles(self, work: Workspace, states: Sequence[bytes]) -> dict[int, int]:
        """Each net's, hazards included. `states` are the model's nets, before and after each cycle.

        Raises unless the outputs are those of `states` in every cycle.
        """
        place = {net: index for index, net in enumerate(self.model.nets)}
        data = [t for t in self.netlist.terminals if t.port != self.clock_port]
        inputs, outputs = ([t.net for t in data if t.is_input == side] for side in (True, False))

        def bits(nets: list[int]) -> list[str]:
            return ["".join(str(state[place[net]]) for net in nets) for state in states]

        start = {net: states[0][index] for net, index in place.items()}
        lines = ["`timescale 1ps/1ps", *self._cells(), *self._core(start)]
        work.write("delayed.v", "\n".join([*lines, self._bench(inputs, outputs, len(states))]))
        work.write("inputs.txt", "\n".join(bits(inputs)) + "\n")
        work.run(["iverilog", "-gspecify", "-s", "bench", "-o", "delayed.vvp", "delayed.v"], _LOG)
        work.run(["vvp", "-n", "delayed.vvp"], _LOG)

        got, expected = work.read("outputs.txt").split(), bits(outputs)[1:]
        if got != expected:
            right = (a == b for a, b in zip([*got, None], expected, strict=False))
            cycle = next((index for index, same in enumerate(right) if not same), len(got))
            raise work.failure(f"with delays, an output is wrong in cycle {cycle + 1}", _LOG)
        toggles, times = _read_vcd(work.folder / _VCD)
        # The bench itself acts at three times in a cycle.
        if len({time % self._cycle_ps for time in times}) <= 3:
            raise work.failure("glitch power is refused: the simulation shows no delays", _LOG)
        for name in (_VCD, "delayed.vvp", "delayed.v", "inputs.txt", "outputs.txt"):
            (work.folder / name).unlink()
        return toggles

    @property
    def _cycle_ps(self) -> int:
        """Slower than the real clock. That changes no count, as long as each cycle settles."""
        return 4 * round(1000 * (self.period_ns + self.io_latency_ns))

    def _cells(self) -> Iterator[str]:
        for name in sorted({instance.cell for instance in self.netlist.instances}):
            cell = self.library.cells[name]
            names = {pin: pin for pin in (*cell.inputs, *cell.outputs)}
            delays = [f"{a}_{y}_{edge} = 0" for a, y in _arcs(cell) for edge in ("up", "down")]
            yield f"module {name} #(parameter {', '.join(['START = 0', *delays])})"
            yield f"({', '.join(names)});"
            yield from (f"{'input' if pin in cell.inputs else 'output'} {pin};" for pin in names)
            if cell.flip_flop:
                # Hold is the timer's business, and a library's hold time may be below zero.
                for pin in _pins_in(cell.flip_flop.next_state, cell):
                    yield f"wire #{self._cycle_ps // 8} late_{pin} = {pin};"
                    names[pin] = f"late_{pin}"
            yield from cell_behaviour(cell, names, "state")
            if cell.flip_flop:
                yield "initial state = START;"
            yield "specify"
            yield from (f"({a} => {y}) = ({a}_{y}_up, {a}_{y}_down);" for a, y in _arcs(cell))
            yield "endspecify endmodule"

    def _core(self, start: Mapping[int, int]) -> Iterator[str]:
        yield "module core;"
        yield from (f"wire n{net};" for net in self.model.nets)
        yield f"assign n{LOW} = 0, n{HIGH} = 1;"
        for index, instance in enumerate(self.netlist.instances):
            cell, pins = self.library.cells[instance.cell], self.model.instances[instance.name]
            state = 0
            if cell.flip_flop:
                pin, function = next(iter(cell.outputs.items()))
                state = start[pins[pin]] ^ (function != f"{{{cell.flip_flop.state}}}")
            values = [state]
            for source, target in _arcs(cell):
                delays_ns = self.delays_ns.get((instance.name, source, target), (0, 0))
                if delays_ns == (0, 0):
                    raise DesignError(
                        f"glitch power is refused: the SDF has no delay from {source} to {target} "
                        f"of {instance.name}"
                    )
                # After a slow edge a table can give a delay below zero.
                values += [max(1, round(1000 * delay)) for delay in delays_ns]
            ports = ", ".join(f".{pin}(n{net})" for pin, net in pins.items())
            yield f"{instance.cell} #({', '.join(map(str, values))}) i{index} ({ports});"
        yield "endmodule"

    def _bench(self, inputs: list[int], outputs: list[int], states: int) -> str:
        return (
            (Path(__file__).parent / "delayed_bench.v")
            .read_text()
            .format(
                clock=f"core.n{self.netlist.ports()[self.clock_port][0].net}",
                inputs=", ".join(f"core.n{net}" for net in inputs),
                outputs=", ".join(f"core.n{net}" for net in outputs),
                width=len(inputs),
                states=states,
                half_ps=self._cycle_ps // 2,
                latency_ps=round(1000 * self.io_latency_ns),
            )
        )


def _pins_in(template: str, cell: Cell) -> list[str]:
    return [pin for pin in cell.inputs if f"{{{pin}}}" in template]


def _arcs(cell: Cell) -> list[tuple[str, str]]:
    """A flip-flop's reset has none, since the workload holds no reset."""
    return [
        (source, target)
        for target, function in cell.outputs.items()
        for source in _pins_in(cell.flip_flop.clock if cell.flip_flop else function, cell)
    ]


def _read_vcd(path: Path) -> tuple[dict[int, int], list[int]]:
    """Each net's changes after its first value, and the times at which any happened."""
    codes: dict[int, bytes] = {}
    values: dict[bytes, int] = {}
    counts: dict[bytes, int] = {}
    times = []
    with path.open("rb") as file:
        for line in file:
            if line.startswith(b"$var"):
                *_, code, name, _ = line.split()
                codes[int(name[1:])] = code + b"\n"
            elif line.startswith(b"$enddefinitions"):
                break
        for line in file:
            head, code = line[0], line[1:]
            if head in b"01":
                if values.get(code) != head:
                    values[code] = head
                    counts[code] = counts.get(code, -1) + 1
            elif head in b"#":
                times.append(int(code))
            elif head not in b"$":
                raise DesignError("with delays, a net has an unknown value")
    return {net: counts[code] for net, code in codes.items()}, times
