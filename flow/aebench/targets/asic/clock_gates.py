"""Puts library cells in the place of the gates that the clock passes. ABC never sees those."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from aebench.errors import DesignError
from aebench.rtl.clock_gates import CLOCK_AND, CLOCK_OR
from aebench.targets.asic.netlist.library import Library
from aebench.targets.asic.netlist.netlist import CLOCK_GATE, Instance, Netlist
from aebench.targets.asic.optimiser.elements import AND, INVERTER, OR, Element

_FUNCTIONS = {CLOCK_AND: AND, CLOCK_OR: OR}


def with_clock_gates(
    netlist: Netlist, clock_port: str, library: Library, elements: Sequence[Element]
) -> Netlist:
    """A latch and an AND become the library's integrated clock gate, if it has one."""
    offered = sorted(
        {element.cell for element in elements if element.use == "clock gate"},
        key=lambda name: (library.cells[name].area_um2, name),
    )
    others, gates = _split(netlist, netlist.ports()[clock_port][0].net, library)
    integrated = [
        n for n in offered if library.cells[n].storage and len(library.cells[n].inputs) == 2
    ]
    uses = Counter(net for each in others.values() for net in each.pins.values())
    uses.update(terminal.net for terminal in netlist.terminals)
    uses.update(net for _, *inputs in gates for net in inputs)
    latches = {
        each.pins[pin]: each
        for each in others.values()
        if library.cells[each.cell].kind == "latch"
        for pin in library.cells[each.cell].outputs.keys() & each.pins.keys()
    }
    for number, ((function, *inputs), output) in enumerate(gates.items()):
        latch = latches.get(inputs[-1]) if function == AND and uses[inputs[-1]] == 2 else None
        data = latch and _gate_enable(latch, inputs[0], library)
        if latch and integrated and data is not None:
            name, kind, storage = latch.name, integrated[0], library.cells[integrated[0]].storage
            assert storage
            pins = {storage.clock_pin: inputs[0], storage.next_state.strip("({})"): data}
        else:
            name, kind = f"{CLOCK_GATE}{number}", _plain_gate(function, offered, library)
            pins = dict(zip(library.cells[kind].inputs, inputs, strict=True))
        others[name] = Instance(
            name, kind, pins | dict.fromkeys(library.cells[kind].outputs, output)
        )
    return replace(netlist, instances=tuple(others.values()))


# A gate's function, its clock and, if it has one, its enable.
_Gate = tuple[tuple[int, int], *tuple[int, ...]]


def _split(
    netlist: Netlist, root: int, library: Library
) -> tuple[dict[str, Instance], dict[_Gate, int]]:
    """The other instances by name, and each gate's output. Equal gates become one."""
    behind: dict[int, list[tuple[Instance, tuple[int, int], list[int]]]] = defaultdict(list)
    for each in netlist.instances:
        if each.cell in _FUNCTIONS:
            function, pins = _FUNCTIONS[each.cell], ["A", "B", "Y"]
        elif (len((cell := library.cells[each.cell]).inputs), cell.truth) == INVERTER:
            function, pins = INVERTER, [*cell.inputs, *cell.outputs]
        else:
            continue
        behind[each.pins[pins[0]]].append((each, function, [each.pins[pin] for pin in pins]))

    gates: dict[_Gate, int] = {}
    same, taken, frontier = {root: root}, set(), [root]
    while frontier:
        for instance, function, (clock, *enable, output) in behind[frontier.pop()]:
            same[output] = gates.setdefault((function, same[clock], *enable), output)
            taken.add(instance.name)
            frontier.append(output)
    others = {
        each.name: replace(each, pins={pin: same.get(net, net) for pin, net in each.pins.items()})
        for each in netlist.instances
        if each.name not in taken
    }
    return others, gates


def _gate_enable(latch: Instance, clock: int, library: Library) -> int | None:
    """The data of a latch that is open while `clock` is low, and has no reset."""
    cell = library.cells[latch.cell]
    storage = cell.storage
    assert storage
    functions = [cell.outputs[pin] for pin, net in latch.pins.items() if pin in cell.outputs]
    is_simple = len(cell.inputs) == 2 and functions == [f"{{{storage.state}}}"]
    if is_simple and storage.is_active_low and latch.pins[storage.clock_pin] == clock:
        return latch.pins.get(storage.next_state.strip("{}"))
    return None


def _plain_gate(function: tuple[int, int], offered: list[str], library: Library) -> str:
    for name in offered:
        if (len(library.cells[name].inputs), library.cells[name].truth) == function:
            return name
    raise DesignError("the library has no two-input AND or OR for the RTL's clock gate")
