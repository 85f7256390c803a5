"""Puts library cells in the place of the gates that the clock passes."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from aebench.errors import DesignError
from aebench.rtl.clock_gates import CLOCK_AND, CLOCK_OR
from aebench.targets.asic.netlist.library import Cell, Library
from aebench.targets.asic.netlist.netlist import CLOCK_GATE, Instance, Netlist
from aebench.targets.asic.optimiser.elements import AND, INVERTER, OR, Element

_FUNCTIONS = {CLOCK_AND: AND, CLOCK_OR: OR}


class _Gate(NamedTuple):
    function: tuple[int, int]
    inputs: tuple[int, ...]  # The clock and, but for an inverter, the enable.


def with_clock_gates(
    netlist: Netlist, clock_port: str, library: Library, elements: Sequence[Element]
) -> Netlist:
    """A latch and an AND become the library's integrated clock gate, if it has one."""
    names = {element.cell for element in elements if element.use == "clock gate"}
    smallest_first = sorted(names, key=lambda name: (library.cells[name].area_um2, name))
    offered = {name: library.cells[name] for name in smallest_first}
    others, gates = _split(netlist, netlist.ports()[clock_port][0].net, library)
    uses = Counter(net for each in others.values() for net in each.pins.values())
    uses.update(terminal.net for terminal in netlist.terminals)
    uses.update(net for gate in gates for net in gate.inputs)
    # By its clock and its output, which goes to one pin only.
    latches = {
        nets[:2]: (each.name, nets[2])
        for each in others.values()
        if (nets := _low_latch(each, library)) and uses[nets[1]] == 2
    }
    integrated = [(n, c.storage) for n, c in offered.items() if c.storage and len(c.inputs) == 2]
    for number, (gate, output) in enumerate(gates.items()):
        if integrated and gate.function == AND and gate.inputs in latches:
            (name, enable), (kind, storage) = latches[gate.inputs], integrated[0]
            pins = {storage.clock_pin: gate.inputs[0], storage.next_state.strip("({})"): enable}
        else:
            name, kind = f"{CLOCK_GATE}{number}", _plain_gate(gate, offered)
            pins = dict(zip(offered[kind].inputs, gate.inputs, strict=True))
        others[name] = Instance(name, kind, pins | dict.fromkeys(offered[kind].outputs, output))
    return replace(netlist, instances=tuple(others.values()))


def _split(
    netlist: Netlist, root: int, library: Library
) -> tuple[dict[str, Instance], dict[_Gate, int]]:
    """The other instances by name, and each gate's output. Equal gates become one."""
    behind: dict[int, list[tuple[str, tuple[int, int], list[int]]]] = defaultdict(list)
    truths = {name: cell.truth for name, cell in library.cells.items() if len(cell.inputs) == 1}
    for each in netlist.instances:
        if each.cell in _FUNCTIONS:
            function, pins = _FUNCTIONS[each.cell], ["A", "B", "Y"]
        elif truths.get(each.cell) == INVERTER[1]:
            cell = library.cells[each.cell]
            function, pins = INVERTER, [*cell.inputs, *cell.outputs]
        else:
            continue
        behind[each.pins[pins[0]]].append((each.name, function, [each.pins[pin] for pin in pins]))

    gates: dict[_Gate, int] = {}
    same, taken, frontier = {root: root}, set(), [root]
    while frontier:
        for name, function, (clock, *enable, output) in behind[frontier.pop()]:
            same[output] = gates.setdefault(_Gate(function, (same[clock], *enable)), output)
            taken.add(name)
            frontier.append(output)
    others = {
        each.name: replace(each, pins={pin: same.get(net, net) for pin, net in each.pins.items()})
        for each in netlist.instances
        if each.name not in taken
    }
    return others, gates


def _low_latch(instance: Instance, library: Library) -> tuple[int, ...] | None:
    """The clock, output and data of a plain latch that is open while its clock is low."""
    cell = library.cells[instance.cell]
    storage = cell.storage
    if not (storage and cell.kind == "latch" and storage.is_active_low and len(cell.inputs) == 2):
        return None
    pin_of = {function: pin for pin, function in cell.outputs.items()}
    pins = storage.clock_pin, pin_of.get(f"{{{storage.state}}}", ""), storage.next_state.strip("{}")
    return tuple(instance.pins[pin] for pin in pins) if {*pins} == instance.pins.keys() else None


def _plain_gate(gate: _Gate, offered: dict[str, Cell]) -> str:
    for name, cell in offered.items():
        if (len(cell.inputs), cell.truth) == gate.function:
            return name
    raise DesignError("the library has no two-input AND or OR for the RTL's clock gate")
