"""A netlist as one flat module for Verilator, with every net on an extra port.

Each cell becomes the expressions of its Liberty functions. Tracing through a hierarchy of cell
models gives the same counts, but takes many times as long to compile.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from aebench.errors import DesignError
from aebench.simulation.harness import NETS_PORT
from aebench.simulation.verification import NetlistModel
from aebench.targets.asic.netlist.library import Cell, Library
from aebench.targets.asic.netlist.netlist import HIGH, LOW, Instance, Netlist

_LANES = 16  # Of cpp/activity.h.


@dataclass(frozen=True)
class GateModel(NetlistModel):
    nets: list[int]  # In their order on NETS_PORT.
    clock_nets: int  # So many of the first belong to the clock tree.
    instances: dict[str, dict[str, int]]  # With a net for every pin, also the open outputs.


def gate_model(netlist: Netlist, library: Library, clock_port: str) -> GateModel:
    instances = list(_completed(netlist, library))
    driven = {t.net for t in netlist.terminals if t.is_input} | {LOW, HIGH}
    for instance in instances:
        for pin in library.cells[instance.cell].outputs:
            if instance.pins[pin] in driven:
                raise DesignError(f"the net on {instance.name}/{pin} has several drivers")
            driven.add(instance.pins[pin])
    used = {net for instance in instances for net in instance.pins.values()}
    if (used | {terminal.net for terminal in netlist.terminals}) - driven:
        raise DesignError("the netlist has a net without a driver")

    clock = _clock_tree(netlist.ports()[clock_port][0].net, instances, library)
    nets = [*sorted(clock), *sorted(driven - clock)]
    size = _padded(len(nets))
    lines = [*netlist.port_declarations(), f"output logic {NETS_PORT} [{size}];"]
    lines += [f"wire n{net};" for net in nets]
    lines += [f"assign n{LOW} = 1'b0;", f"assign n{HIGH} = 1'b1;"]
    for t in netlist.terminals:
        lines.append(
            f"assign n{t.net} = {t.name};" if t.is_input else f"assign {t.name} = n{t.net};"
        )
    for index, instance in enumerate(instances):
        names = {pin: f"n{net}" for pin, net in instance.pins.items()}
        lines += cell_behaviour(library.cells[instance.cell], names, f"q{index}")
    padded = nets + [LOW] * (size - len(nets))
    lines += [f"assign {NETS_PORT}[{index}] = n{net};" for index, net in enumerate(padded)]
    head = f"module {netlist.top} ({', '.join([*netlist.ports(), NETS_PORT])});"
    verilog = "\n  ".join([head, *lines]) + "\nendmodule\n"
    return GateModel(verilog, size, nets, len(clock), {i.name: dict(i.pins) for i in instances})


def _padded(count: int) -> int:
    return -(-count // _LANES) * _LANES


def _completed(netlist: Netlist, library: Library) -> Iterator[Instance]:
    spare = max(netlist.nets())
    for instance in netlist.instances:
        cell = library.cells[instance.cell]
        if not cell.is_plain:
            raise DesignError(f"{instance.name} is a {instance.cell}, which cannot be simulated")
        if unconnected := [pin for pin in cell.inputs if pin not in instance.pins]:
            raise DesignError(f"the input {instance.name}/{unconnected[0]} is not connected")
        pins = {pin: instance.pins[pin] for pin in cell.inputs}
        for pin in cell.outputs:
            spare += 1
            pins[pin] = instance.pins.get(pin, spare)
        yield Instance(instance.name, instance.cell, pins)


def _clock_tree(root: int, instances: list[Instance], library: Library) -> set[int]:
    behind: dict[int, list[int]] = {}
    for instance in instances:
        cell = library.cells[instance.cell]
        for pin in () if cell.flip_flop else cell.inputs:
            behind.setdefault(instance.pins[pin], []).extend(instance.pins[p] for p in cell.outputs)
    tree, frontier = set(), [root]
    while frontier:
        if (net := frontier.pop()) not in tree:
            tree.add(net)
            frontier += behind.get(net, [])
    return tree


def cell_behaviour(cell: Cell, names: dict[str, str], state: str) -> Iterator[str]:
    """Verilog for a cell whose pins have `names`. A flip-flop declares `state`."""
    if flip_flop := cell.flip_flop:
        names = names | {flip_flop.state: state, flip_flop.inverted_state: f"(~{state})"}
        events, branches = [_edge(flip_flop.clock.format_map(names))], ""
        for condition, value in ((flip_flop.clear, 0), (flip_flop.preset, 1)):
            if condition:
                events.append(_edge(condition.format_map(names)))
                branches += f"if ({condition.format_map(names)}) {state} <= 1'b{value}; else "
        yield f"reg {state};"
        yield (
            f"always @({' or '.join(events)}) {branches}"
            f"{state} <= {flip_flop.next_state.format_map(names)};"
        )
    for pin, template in cell.outputs.items():
        yield f"assign {names[pin]} = {template.format_map(names)};"


def _edge(condition: str) -> str:
    """The event of a condition that is one net or its inverse."""
    return f"{'negedge' if '~' in condition else 'posedge'} {condition.strip('(~)')}"
