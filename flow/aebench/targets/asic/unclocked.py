"""Marks the registers whose outputs follow logic between the clock's edges.

The timer cuts every path at a register, so it must be told to go on through these.
"""

from collections.abc import Iterable
from dataclasses import replace

from aebench.targets.asic.netlist.clocks import (
    Sinks,
    asynchronous_pins,
    clock_network,
    outputs_of,
    sinks_of,
)
from aebench.targets.asic.netlist.library import Library
from aebench.targets.asic.netlist.netlist import FORCED, HIGH, LOW, UNCLOCKED, Instance, Netlist


def with_unclocked_marked(netlist: Netlist, clock: str, reset: str, library: Library) -> Netlist:
    ports, sinks = netlist.ports(), sinks_of(netlist.instances, library)
    network = clock_network(ports[clock][0].net, sinks, library)
    resets = _following([LOW, HIGH, *(bit.net for bit in ports.get(reset, []))], sinks, library)

    def marked(instance: Instance) -> Instance:
        cell = library.cells[instance.cell]
        if cell.storage and instance.pins[cell.storage.clock_pin] not in network:
            return replace(instance, name=instance.name + UNCLOCKED)
        if any(instance.pins[pin] not in resets for pin in asynchronous_pins(cell)):
            return replace(instance, name=instance.name + FORCED)
        return instance

    return replace(netlist, instances=tuple(map(marked, netlist.instances)))


def _following(sources: Iterable[int], sinks: Sinks, library: Library) -> set[int]:
    """The nets that `sources` alone decide, through logic and flip-flops without feedback."""
    nets = set(sources)
    frontier = list(nets)
    while frontier:
        for instance, _ in sinks[frontier.pop()]:
            cell = library.cells[instance.cell]
            clock = cell.storage.clock_pin if cell.storage and cell.kind == "flip-flop" else None
            if all(instance.pins[pin] in nets for pin in cell.inputs if pin != clock):
                fresh = set(outputs_of(instance, cell)) - nets
                nets |= fresh
                frontier += fresh
    return nets
