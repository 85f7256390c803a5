"""Brings the logic on the clock's way into one form, which synthesis may not change.

In that form the clock passes only CLOCK_AND and CLOCK_OR, each from A to Y, and is never inverted.
A register's own polarity says at which edge it acts.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from aebench.engine.workspace import Workspace
from aebench.errors import DesignError
from aebench.rtl.cell_graph import bits_of, clock_pin, line_of
from aebench.rtl.hierarchy import BOUNDARY
from aebench.rtl.mending.circuit import Circuit, Net
from aebench.rtl.yosys import Json, run_yosys

CLOCK_AND, CLOCK_OR = "aebench_clock_and", "aebench_clock_or"

_GATES: Mapping[str, Callable[..., int]] = {
    BOUNDARY: lambda A: A,
    "$_BUF_": lambda A: A,
    "$_NOT_": lambda A: 1 - A,
    "$_AND_": lambda A, B: A & B,
    "$_OR_": lambda A, B: A | B,
    "$_XOR_": lambda A, B: A ^ B,
    "$_XNOR_": lambda A, B: 1 - (A ^ B),
    "$_MUX_": lambda A, B, S: B if S else A,
}
_BOX = {
    "attributes": {"blackbox": "1"},
    "ports": {
        pin: {"direction": "output" if pin == "Y" else "input", "bits": [bit]}
        for bit, pin in enumerate("ABY", 2)
    },
}


def normalise_clock_gates(
    work: Workspace, file: str, top: str, clock: str, *, inverted: bool
) -> None:
    """Changes the RTLIL `file` in place. Refuses a clock that does more than pass gates.

    If `inverted`, the result takes the inverse of the RTL's clock.
    """
    cone = f"w:{clock} %co*:-[Q]"
    commands = [
        f"read_rtlil {file}",
        f"techmap {cone} t:$* %i t:$*ff* t:$*latch* %u %d",
        "opt_expr -keepdc -noclkinv t:$_*_",
        # The data of a latch is x while the latch is shut.
        f"opt_expr -mux_undef -noclkinv {cone}",
        "opt_clean",
        # A latch's reset may choose its data before the clock has a say.
        f"techmap {cone} t:$dlatch %i %ci1:+[D] %ci1 t:$mux %i",
        f"write_rtlil {file}",
    ]
    run_yosys(work, "clock_cone", commands)
    circuit = Circuit.read(work, file, top)
    _Rewriting(circuit, clock, inverted=inverted).run()
    circuit.design["modules"] |= dict.fromkeys((CLOCK_AND, CLOCK_OR), _BOX)
    circuit.write(work, file)


@dataclass(frozen=True)
class _Clock:
    net: Net
    inverted: int = 0
    # If it comes from a gate: the clock before that, and the net and the value that stop it.
    before: Net | None = None
    stopped_by: tuple[Net, int] | None = None
    level: int = 0  # While it is stopped.


class _Rewriting:
    def __init__(self, circuit: Circuit, clock: str, *, inverted: bool) -> None:
        self._circuit, self._name = circuit, clock
        logic = [cell for cell in circuit.cells.values() if not clock_pin(cell)]
        self._drivers: dict[Net, Json] = {
            net: cell for cell in logic for net in bits_of(cell, "output")
        }
        (root,) = circuit.module["ports"][clock]["bits"]
        self._clocks, self._cone = {root: _Clock(root, int(inverted))}, _cone(root, logic)

    def run(self) -> None:
        for name, port in self._circuit.module["ports"].items():
            if port["direction"] == "output" and self._cone.intersection(port["bits"]):
                raise DesignError(
                    f"the RTL gives {self._name} to its output {name}\n"
                    "Name that port under `open` in the manifest."
                )
        for cell in list(self._circuit.cells.values()):
            if not (pin := clock_pin(cell)):
                continue
            pins = cell["connections"]
            if any(self._cone.intersection(nets) for other, nets in pins.items() if other != pin):
                raise self._as_data(cell)
            if pins[pin][0] in self._cone:
                clock = self._clock(pins[pin][0])
                level = int(cell["parameters"][f"{pin}_POLARITY"], 2)
                is_reset = cell["type"] == "$dlatch" and self._take_reset(cell, clock, level)
                pins[pin] = [clock.before if is_reset else clock.net]
                cell["parameters"][f"{pin}_POLARITY"] = str(level ^ clock.inverted)
        # Yosys would keep a boundary's buffer, and the gates before it.
        for name, cell in list(self._circuit.cells.items()):
            if self._cone.intersection(bits_of(cell, "output")):
                del self._circuit.cells[name]

    def _take_reset(self, latch: Json, clock: _Clock, level: int) -> bool:
        """A signal that holds a latch open and chooses a constant for it is its reset."""
        pins = latch["connections"]
        choice = self._drivers.get(pins["D"][0], {})
        if not clock.stopped_by or clock.level != level or choice.get("type") != "$_MUX_":
            return False
        (net, active), inputs = clock.stopped_by, choice["connections"]
        forced, data = (inputs[pin] for pin in ("BA" if active else "AB"))
        if len(pins["D"]) > 1 or inputs["S"] != [net] or forced[0] not in ("0", "1"):
            return False
        latch["type"] = "$adlatch"
        latch["parameters"] |= {"ARST_POLARITY": str(active), "ARST_VALUE": forced[0]}
        pins |= {"ARST": [net], "D": data}
        return True

    def _clock(self, net: Net) -> _Clock:
        if net not in self._clocks:
            self._clocks[net] = self._through(self._drivers[net])
        return self._clocks[net]

    def _through(self, gate: Json) -> _Clock:
        inputs = {pin: nets[0] for pin, nets in gate["connections"].items() if pin != "Y"}
        live = set(bits_of(gate, "input"))
        clocks, sides = live & self._cone, sorted(live - self._cone)
        if gate["type"] not in _GATES or len(clocks) > 1 or len(sides) > 1:
            raise self._as_data(gate)
        clock = self._clock(net := clocks.pop())

        def output(level: int, side: int) -> int:
            values = {net: level ^ clock.inverted, "1": 1} | dict.fromkeys(sides, side)
            return _GATES[gate["type"]](**{pin: values.get(n, 0) for pin, n in inputs.items()})

        # With the side at 0 and at 1: the output while the clock is low, and while it is high.
        levels = [(output(0, side), output(1, side)) for side in (0, 1)]
        if levels[0] == levels[1] and levels[0][0] != levels[0][1]:
            flipped = levels[0][0] ^ clock.inverted
            return _Clock(
                clock.net, levels[0][0], clock.before, clock.stopped_by, clock.level ^ flipped
            )
        stopping = [side for side, (low, high) in enumerate(levels) if low == high]
        if len(stopping) != 1:
            raise self._as_data(gate)
        level, inverted = levels[stopping[0]][0], levels[1 - stopping[0]][0]
        is_or = level ^ inverted
        enable = sides[0] if stopping[0] == is_or else self._add(gate, "$_NOT_", A=sides[0])
        gated = self._add(gate, CLOCK_OR if is_or else CLOCK_AND, A=clock.net, B=enable)
        return _Clock(gated, inverted, clock.net, (sides[0], stopping[0]), level)

    def _add(self, like: Json, kind: str, **inputs: Net) -> Net:
        net = self._circuit.new_net()
        self._circuit.add(kind, {}, like, **{pin: [n] for pin, n in (inputs | {"Y": net}).items()})
        return net

    def _as_data(self, cell: Json) -> DesignError:
        return DesignError(
            f"the RTL uses {self._name} as data, or chooses between clocks ({line_of(cell)})\n"
            "The clock may pass inverters and clock gates, to flip-flops and latches. "
            "If an input selects a test clock, name it under `tie` in the manifest."
        )


def _cone(root: Net, logic: list[Json]) -> set[Net]:
    behind: dict[Net, list[Json]] = {}
    for cell in logic:
        for net in bits_of(cell, "input"):
            behind.setdefault(net, []).append(cell)
    cone, frontier = {root}, [root]
    while frontier:
        outputs = (
            net for cell in behind.get(frontier.pop(), []) for net in bits_of(cell, "output")
        )
        fresh = set(outputs) - cone
        cone |= fresh
        frontier += fresh
    return cone
