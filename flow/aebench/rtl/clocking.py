"""Checks that every register can be timed from the one clock, and tells how it is used."""

import re
from collections.abc import Iterator
from functools import cached_property
from graphlib import CycleError, TopologicalSorter

from aebench.catalog.rtl import Rtl
from aebench.engine.workspace import Workspace
from aebench.errors import DesignError, Message
from aebench.rtl.cell_graph import bits_of, clock_pin, line_of, logic_drivers, origins
from aebench.rtl.clock_gates import CLOCK_AND, CLOCK_OR, normalise_clock_gates
from aebench.rtl.yosys import Json, run_yosys, take_module
from aebench.schema import Value

_ASYNCHRONOUS_PINS = ("ARST", "SET", "CLR", "ALOAD", "AD")
_MOST_NOTES = 8
_NAMED_BY_GHDL = re.compile(r"\bn\d+(_\w+)?$")
_LEVELS = {True: Message("high"), False: Message("low")}


class Clocking(Value):
    both_edges: bool = False  # There is a latch, a clock gate or a falling-edge register.
    latches_hold_data: bool = False  # The clock opens a latch that does more than gate it.
    inverted: bool = False  # The RTL takes the inverse of the clock that the rest of the flow sees.
    notes: tuple[Message, ...] = ()


def is_plain(module: Json, clock: str, reset: str) -> bool:
    """Whether the clock only clocks rising edges, and only the reset sets or clears."""
    clock_net, cells = module["ports"][clock]["bits"], module["cells"].values()
    outputs = (port["bits"] for port in module["ports"].values() if port["direction"] == "output")
    data = {net for nets in outputs for net in nets}
    asynchronous: list[int] = []
    for cell in cells:
        pins, pin = cell["connections"], clock_pin(cell)
        if pin and (pins.get("CLK") != clock_net or not int(cell["parameters"]["CLK_POLARITY"], 2)):
            return False
        data.update(net for name, nets in pins.items() if name != pin for net in nets)
        asynchronous += (net for name in _ASYNCHRONOUS_PINS for net in pins.get(name, []))
    resets = set(module["ports"][reset]["bits"])
    return clock_net[0] not in data and origins(asynchronous, logic_drivers(cells)) <= resets


def settle_clocking(work: Workspace, rtl: Rtl, file: str, clock: str) -> Clocking:
    """Changes the module to harden, in the RTLIL `file`."""
    top, original = rtl.harden or rtl.top, work.read(file)
    commands = [f"read_rtlil {file}", "memory_collect", "memory_map", "techmap", "dffunmap"]
    commands += ["opt_expr -mux_undef -noclkinv", "opt_clean", "write_json gates.json"]

    def registers(*, inverted: bool) -> _Registers:
        work.write(file, original)
        normalise_clock_gates(work, file, top, clock, inverted=inverted)
        run_yosys(work, "clocking", commands)
        return _Registers(take_module(work, "gates.json", top), clock, inverted=inverted)

    found = registers(inverted=False)
    # Such a core transfers at the falling edge, and the host and the constraints at the rising one.
    return (registers(inverted=True) if found.only_falls() and not rtl.harden else found).checked()


class _Registers:
    """Of a module of one-bit cells, whose clock gates are normalised."""

    def __init__(self, module: Json, clock: str, *, inverted: bool) -> None:
        self._module, self._clock, cells = module, clock, module["cells"].values()
        self._inverted = inverted
        self._gates = [cell for cell in cells if cell["type"] in (CLOCK_AND, CLOCK_OR)]
        self._logic = logic_drivers(cells)
        self._all = {cell["connections"]["Q"][0]: cell for cell in cells if clock_pin(cell)}
        network = {
            *module["ports"][clock]["bits"],
            *(g["connections"]["Y"][0] for g in self._gates),
        }
        self._clocked = {q: cell for q, cell in self._all.items() if _clock_net(cell) in network}
        self._unclocked = {q: cell for q, cell in self._all.items() if q not in self._clocked}

    def only_falls(self) -> bool:
        edges = {_acts_high(cell) for cell in self._clocked.values() if not _is_latch(cell)}
        return edges == {False} and not self._latches_hold_data()

    def checked(self) -> Clocking:
        for net, cell in self._unclocked.items():
            if not _is_latch(cell):
                self._check_clock(net, cell)
        for high in (True, False):
            self._check_loops(high)
        for gate in {(g["type"], g["connections"]["B"][0]): g for g in self._gates}.values():
            self._check_enable(gate)
        latches = any(map(_is_latch, self._clocked.values()))
        falling = not all(map(_acts_high, self._clocked.values()))
        return Clocking(
            both_edges=bool(self._gates or latches or falling),
            latches_hold_data=self._latches_hold_data(),
            inverted=self._inverted,
            notes=tuple(self._notes()),
        )

    def _latches_hold_data(self) -> bool:
        latches = {net for net, cell in self._clocked.items() if _is_latch(cell)}
        data = [n for c in self._all.values() for n in c["connections"]["D"]]
        data += (net for port in self._module["ports"].values() for net in port["bits"])
        return bool(latches & origins(data, self._logic | self._unclocked))

    def _check_clock(self, net: int, flip_flop: Json) -> None:
        sources = sorted(origins([_clock_net(flip_flop)], self._logic))
        if not sources:  # It never stores, and synthesis removes it.
            return
        what = f"{self._described(net)} is clocked by {self._names.get(sources[0], 'logic')}"
        if sources[0] in self._all:
            raise DesignError(
                f"the RTL has a divided or derived clock: {what}\n"
                f"Clock that register by {self._clock}, with an enable or a clock gate."
            )
        raise DesignError(
            f"the RTL has a second clock: {what}\n"
            f"Figures need one clock. If both can be {self._clock}, join them in a wrapper; "
            "if it is a test clock, name it under `tie` in the manifest."
        )

    def _check_loops(self, high: bool) -> None:
        """Through what is transparent while the clock has that level."""
        before: dict[int, list[int]] = {
            net: [*bits_of(cell, "input")] for net, cell in self._logic.items()
        }
        for net, cell in self._all.items():
            is_open = _is_latch(cell) and (net in self._unclocked or _acts_high(cell) == high)
            pins = cell["connections"].keys() - (["Q"] if is_open else ["Q", "D", "C", "E"])
            before[net] = [cell["connections"][pin][0] for pin in sorted(pins)]
        try:
            TopologicalSorter(before).prepare()
        except CycleError as error:
            loop = error.args[1]
            if not (net := next((each for each in loop if each in self._all), None)):
                place = line_of(self._logic[loop[0]])
                raise DesignError(f"the RTL has a combinational loop ({place})") from None
            if _is_latch(self._all[net]):
                raise DesignError(
                    f"the RTL has a combinational loop through the latch {self._described(net)}\n"
                    "Assign that signal on every path through its block, or put a register into "
                    "the loop."
                ) from None
            raise DesignError(
                f"the RTL has a loop through the set or clear of {self._described(net)}\n"
                "A register cannot be timed if it resets itself. Make that reset synchronous."
            ) from None

    def _check_enable(self, gate: Json) -> None:
        """An AND's may move only while the clock is low, and an OR's only while it is high."""
        high = gate["type"] == CLOCK_OR
        for net in sorted(origins(gate["connections"]["B"], self._logic | self._unclocked)):
            # Inputs move after the rising edge.
            if (net not in self._all or _acts_high(self._all[net])) != high:
                source = self._described(net) if net in self._all else self._names[net]
                moving, shut = (_LEVELS[level != self._inverted] for level in (not high, high))
                raise DesignError(
                    f"the RTL has a clock gate that makes glitches ({line_of(gate)}): its enable "
                    f"follows {source}, which moves while {self._clock} is {moving}\n"
                    f"Hold the enable in a latch that is open while the clock is {shut}. "
                    "If it is a test input, name it under `tie` in the manifest."
                )

    def _notes(self) -> Iterator[Message]:
        if self._inverted:
            yield Message(
                f"Every flip-flop acts at the falling edge of {self._clock}, so the core is "
                "measured behind an inverter: its netlist acts at the rising edge."
            )
        latches = (net for net, cell in self._unclocked.items() if _is_latch(cell))
        names = sorted({self._described(net) for net in latches})
        for name in names[:_MOST_NOTES]:
            yield Message(
                f"{name} is a latch that logic opens, which looks unintended. It is counted, and "
                "timed like a gate; a race between its data and its enable is not checked."
            )
        if len(names) > _MOST_NOTES:
            yield Message(f"There are {len(names) - _MOST_NOTES} more such latches.")

    def _described(self, net: int) -> str:
        return f"{self._names.get(net, 'a register')} ({line_of(self._all[net])})"

    @cached_property
    def _names(self) -> dict[int, str]:
        wires = self._module["netnames"]
        named = sorted(
            (name for name in wires if "$" not in name),
            key=lambda name: (bool(_NAMED_BY_GHDL.search(name)), len(name), name),
        )
        return {net: name for name in reversed(named) for net in wires[name]["bits"]}


def _clock_net(cell: Json) -> int:
    net: int = cell["connections"][clock_pin(cell)][0]
    return net


def _is_latch(cell: Json) -> bool:
    return "LATCH" in cell["type"]


def _acts_high(cell: Json) -> bool:
    """Whether it stores at the rising edge, or is open while its clock is high."""
    return re.match(r"\$_[A-Z]+_P", cell["type"]) is not None
