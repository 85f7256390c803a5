"""A netlist as one flat module for Verilator, with every net on an extra port.

Each cell becomes the expressions of its Liberty functions. Tracing through a hierarchy of cell
models gives the same counts, but takes many times as long to compile.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from aebench.errors import DesignError
from aebench.simulation.harness import NETS_PORT
from aebench.simulation.verification import NetlistModel
from aebench.targets.asic.netlist.clocks import clock_network, moved_by_falling_edge, sinks_of
from aebench.targets.asic.netlist.library import Cell, Library
from aebench.targets.asic.netlist.netlist import HIGH, LOW, Instance, Netlist

_LANES = 16  # Of cpp/activity.h.


@dataclass(frozen=True)
class GateModel(NetlistModel):
    nets: list[int]  # In their order on NETS_PORT.
    clock_nets: int  # So many of the first can move at both edges of the clock.
    clock_network: list[int]  # Those that carry the clock itself.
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

    sinks = sinks_of(instances, library)
    network = clock_network(netlist.ports()[clock_port][0].net, sinks, library)
    clock = moved_by_falling_edge(network, sinks, library)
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
        cell = library.cells[instance.cell]
        clocked = cell.storage is not None and instance.pins[cell.storage.clock_pin] in network
        lines += cell_behaviour(cell, names, f"q{index}", clocked=clocked)
    padded = nets + [LOW] * (size - len(nets))
    lines += [f"assign {NETS_PORT}[{index}] = n{net};" for index, net in enumerate(padded)]
    head = f"module {netlist.top} ({', '.join([*netlist.ports(), NETS_PORT])});"
    verilog = "\n  ".join([head, *lines]) + "\nendmodule\n"
    pins = {instance.name: dict(instance.pins) for instance in instances}
    return GateModel(verilog, size, nets, len(clock), sorted(network), pins)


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


def cell_module(name: str, cell: Cell) -> str:
    """As RTL would describe the cell."""
    ports = [*(f"output {pin}" for pin in cell.outputs), *(f"input {pin}" for pin in cell.inputs)]
    names = {pin: pin for pin in (*cell.inputs, *cell.outputs)}
    lines = [*cell_behaviour(cell, names, "state", clocked=False)]
    return "\n  ".join([f"module {name} ({', '.join(ports)});", *lines]) + "\nendmodule\n"


def cell_behaviour(
    cell: Cell, names: dict[str, str], state: str, *, clocked: bool = True
) -> Iterator[str]:
    """Verilog for a cell whose pins have `names`. One that stores declares `state`."""
    if storage := cell.storage:
        names = names | {storage.state: state, storage.inverted_state: f"(~{state})"}
        clock, data = storage.clock.format_map(names), storage.next_state.format_map(names)
        forced = [
            (condition.format_map(names), f"1'b{value}")
            for value, condition in enumerate((storage.clear, storage.preset))
            if condition
        ]
        events = [_edge(clock), *(_edge(condition) for condition, _ in forced)]
        arms = [f"if ({condition}) {state} <= {value};" for condition, value in forced]
        yield f"reg {state};"
        if storage.kind == "flip-flop":
            yield f"always @({' or '.join(events)}) {' else '.join([*arms, f'{state} <= {data};'])}"
        else:
            body = " else ".join([*arms, f"if ({clock}) {state} <= {data};"])
            # As logic, a latch would open before the flip-flops behind it have taken its old value.
            # By events, it would see the hazards of an enable that comes from logic.
            events += (f"edge {names[pin]}" for pin in cell.inputs if pin != storage.clock_pin)
            yield f"always @({' or '.join(events) if clocked else '*'}) {body}"
    for pin, template in cell.outputs.items():
        yield f"assign {names[pin]} = {template.format_map(names)};"


def _edge(condition: str) -> str:
    """The event of a condition that is one net or its inverse."""
    return f"{'negedge' if '~' in condition else 'posedge'} {condition.strip('(~)')}"
