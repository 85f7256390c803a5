"""Converts a netlist to the optimiser's graph of elements (cpp/circuit.h), and back."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from aebench.errors import DesignError
from aebench.targets.asic.netlist.netlist import HIGH, KEPT, LOW, Instance, Netlist
from aebench.targets.asic.optimiser.elements import PORT, RESET, Element

Point = tuple[float, float]
# Cell centres and port positions in µm, by instance or terminal name.
Placement = Mapping[str, Point]

_BUFFER = 0b10


@dataclass
class _Node:
    element: int
    at: Point
    inputs: list[int]  # Nets of the netlist.
    twin: int = -1
    host: int = -1
    kept: bool = False
    falling: bool = False


class Graph:
    """Nodes are numbered in order of creation. Launches and captures keep their numbers."""

    def __init__(self, netlist: Netlist, elements: Sequence[Element], placement: Placement) -> None:
        self._netlist, self._elements = netlist, elements
        # By cell and use, and by the pin that the element drives or captures.
        self._numbers: dict[tuple[str, str], dict[str, int]] = {}
        for number, element in enumerate(elements):
            pin = element.output or "".join(element.inputs)
            self._numbers.setdefault((element.cell, element.use), {})[pin] = number
        self._ports = self._numbers[PORT, "usual"]
        self._nodes: list[_Node] = []
        self._drivers: dict[int, int] = {}
        self._spare_net = max(netlist.nets())
        self._terminals: list[int] = []
        self._clocked: list[tuple[Instance, dict[str, int]]] = []  # Registers and clock gates.
        self._latch_names: dict[int, str] = {}  # Of those that are timed like gates.
        for instance in netlist.instances:
            self._add_instance(instance, placement.get(instance.name, (0, 0)))
        taken = {terminal.net for terminal in netlist.terminals if terminal.is_input}
        for terminal in netlist.terminals:
            at, net = placement.get(terminal.name, (0, 0)), terminal.net
            if terminal.is_input:
                self._terminals.append(self._add(self._ports[""], at, [], net))
                continue
            if net in taken:  # Each port needs a net of its own.
                net = self._add_logic(_BUFFER, at, [net])
            net = self._driven(net, at)
            taken.add(net)
            self._terminals.append(self._add(self._ports[PORT], at, [net]))
        self._mark_falling_edges()
        if RESET in self._ports:
            self._mark_reset_ports()

    def text(self) -> str:
        try:
            rows = [
                [
                    node.element,
                    node.twin,
                    node.host,
                    int(node.kept),
                    int(node.falling),
                    *node.at,
                    *(self._drivers[net] for net in node.inputs),
                ]
                for node in self._nodes
            ]
        except KeyError:
            raise DesignError("the netlist has a net without a driver") from None
        return "".join(" ".join(map(str, row)) + "\n" for row in rows)

    def netlist(self, lines: Sequence[str]) -> tuple[Netlist, Placement]:
        """The netlist of the optimiser's result. Node n drives net n + 2."""
        nodes = {}
        for line in lines:
            label, element, kept, x, y, *inputs = line.split()
            nets = [int(source) + 2 for source in inputs]
            nodes[int(label)] = _Node(int(element), (float(x), float(y)), nets, kept=kept == "1")
        used = {net for node in nodes.values() for net in node.inputs}
        used |= {self._drivers[self._clock(*clocked)] + 2 for clocked in self._clocked}

        def net_of(number: int) -> int:
            return nodes[number].inputs[0] if nodes[number].inputs else number + 2

        instances, placement = [], {}
        for old, numbers in self._clocked:
            pins = {pin: net_of(n) for pin, n in numbers.items() if net_of(n) in used}
            # What the graph leaves out is the clock pin.
            pins |= {p: self._drivers[net] + 2 for p, net in old.pins.items() if p not in numbers}
            first = nodes[min(numbers.values())]
            instances.append(Instance(old.name, self._elements[first.element].cell, pins))
            placement[old.name] = first.at
        for number, node in nodes.items():
            gate = self._elements[node.element]
            if gate.kind == "logic" and gate.output:
                pins = dict(zip(gate.inputs, node.inputs, strict=True)) | {gate.output: number + 2}
                name = f"{KEPT if node.kept else 'g'}{number}"
                name = self._latch_names[number] if gate.use == "unclocked" else name
                instances.append(Instance(name, gate.cell, pins))
                placement[name] = node.at
        terminals = []
        for terminal, number in zip(self._netlist.terminals, self._terminals, strict=True):
            terminals.append(replace(terminal, net=net_of(number)))
            placement[terminal.name] = nodes[number].at
        return Netlist(self._netlist.top, tuple(terminals), tuple(instances)), placement

    def _add_instance(self, instance: Instance, at: Point) -> None:
        uses = ["usual", "clock gate"]
        uses[:0] = ["clock gate"] * instance.is_clock_gate + ["unclocked"] * instance.is_unclocked
        parts = next(filter(None, (self._numbers.get((instance.cell, use)) for use in uses)), None)
        if parts is None:
            raise DesignError(
                f"synthesis left a cell that the library does not offer: {instance.cell}"
            )
        numbers = {}
        for pin, number in parts.items():
            element = self._elements[number]
            if element.kind == "logic" and pin not in instance.pins:
                continue  # The unused output of a tie cell.
            inputs = [self._driven(instance.pins[name], at) for name in element.inputs]
            net = instance.pins.get(pin) if element.output else None
            numbers[pin] = self._add(number, at, inputs, net)
            self._nodes[-1].kept = instance.is_kept or element.use == "unclocked"
            if element.use == "unclocked":
                self._latch_names[numbers[pin]] = instance.name
        launches = [n for n in numbers.values() if self._element(n).kind == "launch"]
        if len(launches) == 2:
            self._nodes[launches[0]].twin, self._nodes[launches[1]].twin = launches[1], launches[0]
        if launches:
            for number in set(numbers.values()) - {launches[0]}:
                self._nodes[number].host = launches[0]
            self._clocked.append((instance, numbers))

    def _clock(self, instance: Instance, numbers: Mapping[str, int]) -> int:
        return instance.pins[str(self._element(min(numbers.values())).clock)]

    def _element(self, node: int) -> Element:
        return self._elements[self._nodes[node].element]

    def _mark_falling_edges(self) -> None:
        clocks = {min(parts.values()): self._clock(each, parts) for each, parts in self._clocked}

        def is_inverted(net: int) -> bool:
            gate = self._drivers.get(net, -1)
            return gate in clocks and self._element(gate).falling != is_inverted(clocks[gate])

        for instance, numbers in self._clocked:
            inverted = is_inverted(self._clock(instance, numbers))
            for number in numbers.values():
                self._nodes[number].falling = self._element(number).falling != inverted

    def _mark_reset_ports(self) -> None:
        waiting = [node for node in self._nodes if self._elements[node.element].is_asynchronous]
        seen: set[int] = set()
        while waiting:
            node = waiting.pop()
            if self._elements[node.element].cell == PORT:
                node.element = self._ports[RESET]
            nets = {net for net in node.inputs if net in self._drivers} - seen
            seen |= nets
            waiting += [self._nodes[self._drivers[net]] for net in nets]

    def _driven(self, net: int, at: Point) -> int:
        """The net itself, or for a constant that of a new tie cell."""
        return self._add_logic(net, at, []) if net in (LOW, HIGH) else net

    def _logic(self, truth: int, inputs: int) -> int:
        return next(
            n
            for n, e in enumerate(self._elements)
            if (e.kind, len(e.inputs), e.truth) == ("logic", inputs, truth)
        )

    def _add_logic(self, truth: int, at: Point, inputs: list[int]) -> int:
        number = self._logic(truth, len(inputs))
        self._spare_net += 1
        self._add(number, at, inputs, self._spare_net)
        return self._spare_net

    def _add(self, element: int, at: Point, inputs: list[int], net: int | None = None) -> int:
        if net is not None:
            self._drivers[net] = len(self._nodes)
        self._nodes.append(_Node(element, at, inputs))
        return len(self._nodes) - 1
