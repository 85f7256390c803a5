"""The nets of a netlist that carry its clock, and those that can move at the falling edge."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from aebench.targets.asic.netlist.library import Cell, Library
from aebench.targets.asic.netlist.netlist import Instance

Sinks = Mapping[int, list[tuple[Instance, str]]]  # By net: the input pins that it drives.


def sinks_of(instances: Iterable[Instance], library: Library) -> Sinks:
    sinks = defaultdict(list)
    for instance in instances:
        for pin in library.cells[instance.cell].inputs:
            sinks[instance.pins[pin]].append((instance, pin))
    return sinks


def clock_network(root: int, sinks: Sinks, library: Library) -> dict[int, bool]:
    """Each net that the clock reaches through gates, and whether it is inverted there."""
    network, frontier = {root: False}, [root]
    while frontier:
        net = frontier.pop()
        for instance, pin in sinks[net]:
            cell = library.cells[instance.cell]
            if cell.kind in ("logic", "clock gate"):
                for output in set(outputs_of(instance, cell)) - network.keys():
                    network[output] = network[net] ^ _inverts(cell, pin)
                    frontier.append(output)
    return network


def moved_by_falling_edge(network: Mapping[int, bool], sinks: Sinks, library: Library) -> set[int]:
    """With the clock's own nets. A latch counts whichever edge opens it."""
    moved, frontier = set(network), list(network)
    while frontier:
        net = frontier.pop()
        for instance, pin in sinks[net]:
            cell = library.cells[instance.cell]
            if (flip_flop := cell.storage) and flip_flop.kind == "flip-flop":
                is_falling = pin == flip_flop.clock_pin and network[net] != flip_flop.is_active_low
                if not (is_falling or pin in asynchronous_pins(cell)):
                    continue
            fresh = set(outputs_of(instance, cell)) - moved
            moved |= fresh
            frontier += fresh
    return moved


def asynchronous_pins(cell: Cell) -> list[str]:
    conditions = f"{cell.storage.clear} {cell.storage.preset}" if cell.storage else ""
    return [pin for pin in cell.inputs if f"{{{pin}}}" in conditions]


def outputs_of(instance: Instance, cell: Cell) -> Iterator[int]:
    return (instance.pins[pin] for pin in cell.outputs if pin in instance.pins)


def _inverts(cell: Cell, pin: str) -> bool:
    if (truth := cell.truth) is None:
        return False
    step = 1 << cell.inputs.index(pin)
    rows = (row for row in range(1 << len(cell.inputs)) if not row & step)
    return any(truth >> row & 1 > truth >> (row | step) & 1 for row in rows)
