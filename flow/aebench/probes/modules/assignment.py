"""Gives each cell of the flat netlist to one module of the RTL. docs/method.md has the rules."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from graphlib import TopologicalSorter
from itertools import product

from aebench.engine.steps import File, step
from aebench.engine.workspace import Workspace
from aebench.probes.modules.anchors import find_anchors
from aebench.probes.modules.logic import End, Logic, read_logic
from aebench.record import CLOCK_TREE
from aebench.targets.asic.netlist.clocks import clock_network, outputs_of, sinks_of
from aebench.targets.asic.netlist.library import Library
from aebench.targets.asic.netlist.netlist import Netlist
from aebench.targets.registers import Holders

# Bounds the search of the RTL, where the nets that a cone of cells starts from do not close it.
_NODES_PER_CELL = 40


@step("Assign the cells to modules", tools=["yosys"])
def assign_cells(
    work: Workspace,
    elaborated: File,
    netlist: Netlist,
    library: Library,
    holders: Holders,
    clock_port: str,
) -> dict[str, str]:
    """Each cell's module, or CLOCK_TREE."""
    stored = {each.name for each in netlist.instances if library.cells[each.cell].storage}
    logic = read_logic(work, elaborated, netlist.top, holders, stored)
    return _Assignment(logic, netlist, library).run(clock_port)


class _Assignment:
    def __init__(self, logic: Logic, netlist: Netlist, library: Library) -> None:
        self._logic, self._netlist, self._library = logic, netlist, library
        self._cells = {each.name: each for each in netlist.instances}
        kinds = {each.name: library.cells[each.cell] for each in netlist.instances}
        self._inputs = {n: [c.pins[pin] for pin in kinds[n].inputs] for n, c in self._cells.items()}
        self._outputs = {n: [*outputs_of(cell, kinds[n])] for n, cell in self._cells.items()}
        self._drivers = {net: name for name, nets in self._outputs.items() for net in nets}
        gates = {name: nets for name, nets in self._inputs.items() if not kinds[name].storage}
        before = {
            name: [driver for net in nets if (driver := self._drivers.get(net)) in gates]
            for name, nets in gates.items()
        }
        order = TopologicalSorter(before).static_order()
        self._ranks = {name: rank for rank, name in enumerate(order)}  # Of the gates alone.
        ordered = [self._cells[name] for name in self._ranks]
        self._anchors, self._firsts = find_anchors(logic, netlist, library, ordered)
        self._depths = _depths(logic.gates)
        self._modules: dict[str, str] = {}

    def run(self, clock_port: str) -> dict[str, str]:
        logic, ports = self._logic, self._netlist.ports()
        ends = dict(logic.registers)
        for name in self._ranks:
            taken = {self._anchors.get(net) for net in self._inputs[name]}
            for net in self._outputs[name]:
                node = self._anchors.get(net, 0)
                if len(self._inputs[name]) > 1 and node in logic.modules and node not in taken:
                    ends[name] = End(logic.modules[node], (node,))
                elif len(self._inputs[name]) > 1:
                    self._anchors.pop(net, None)
        self._modules = {name: end.module for name, end in ends.items()}
        for name, end in ends.items():
            self._assign_cone(self._inputs[name], end)
        for (port, position), end in logic.outputs.items():
            self._assign_cone([ports[port][position].net], end)
        self._assign_to_loads()
        sinks = sinks_of(self._netlist.instances, self._library)
        clocks = clock_network(ports[clock_port][0].net, sinks, self._library)
        for name in self._cells:
            nets = self._inputs[name] if name in self._ranks else self._outputs[name]
            if any(net in clocks for net in nets):
                self._modules[name] = CLOCK_TREE
        return {name: self._modules[name] for name in self._cells}

    def _assign_cone(self, nets: Iterable[int], end: End) -> None:
        """Each gate between `nets` and the anchors goes where its anchors first meet in the RTL."""
        cone: set[str] = set()
        starts, waiting = set(), list(nets)
        while waiting:
            net = waiting.pop()
            if net in self._anchors:
                starts.add(net)
            elif (driver := self._drivers.get(net, "")) in self._ranks and driver not in cone:
                cone.add(driver)
                waiting += self._inputs[driver]
        if all(name in self._modules or len(self._inputs[name]) < 2 for name in cone):
            return
        leaves = {self._anchors[net] for net in starts}
        nodes = self._nodes_between(leaves, end.nodes, _NODES_PER_CELL * (len(cone) + 4))
        reached = self._reached(nodes)
        behind = {net: reached.get(self._anchors[net], -1) for net in starts}
        for name in sorted(cone, key=self._ranks.__getitem__):
            common = -1  # All bits: nothing is known yet.
            for net in self._inputs[name]:
                common &= behind.get(net, -1)
            behind |= dict.fromkeys(self._outputs[name], common)
            if len(self._inputs[name]) > 1 and name not in self._modules:
                meeting = nodes[(common & -common).bit_length() - 1] if common > 0 else 0
                self._modules[name] = self._logic.modules.get(meeting, end.module)

    def _nodes_between(self, leaves: set[int], ends: Iterable[int], most: int) -> list[int]:
        """The shallowest comes first."""
        nodes = list(dict.fromkeys(ends))
        seen = set(nodes)
        for node in nodes:
            if len(nodes) < most and self._firsts[node] not in leaves:
                for literal in self._logic.gates[node] or ():
                    if literal >> 1 not in seen:
                        seen.add(literal >> 1)
                        nodes.append(literal >> 1)
        return sorted(nodes, key=lambda node: (self._depths[node], node))

    def _reached(self, nodes: Sequence[int]) -> Mapping[int, int]:
        """For each function among `nodes`, the gates that follow it, as bits by their positions."""
        following = dict.fromkeys(nodes, 0)
        reached: dict[int, int] = {}
        for position, node in reversed(list(enumerate(nodes))):
            for literal in self._logic.gates[node] or ():
                if literal >> 1 in following:
                    following[literal >> 1] |= following[node] | 1 << position
            reached[self._firsts[node]] = reached.get(self._firsts[node], 0) | following[node]
        return reached

    def _assign_to_loads(self) -> None:
        """Buffers, inverters and ties go to the module with most of their final loads."""
        loads: defaultdict[int, Counter[str]] = defaultdict(Counter)
        for name, module in self._modules.items():
            for net in self._inputs[name]:
                loads[net][module] += 1
        rest = [name for name in {**self._ranks, **self._cells} if name not in self._modules]
        for name in reversed(rest):
            for net, output in product(self._inputs[name], self._outputs[name]):
                loads[net].update(loads[output])
        for name in rest:
            nets = self._outputs[name] or self._inputs[name]
            counts = sum((loads[net] for net in nets), Counter[str]())
            drivers = (self._modules.get(self._drivers.get(n, "")) for n in self._inputs[name])
            driver = next(filter(None, drivers), self._netlist.top)
            self._modules[name] = max(sorted(counts), key=counts.__getitem__, default=driver)


def _depths(gates: Sequence[tuple[int, int] | None]) -> list[int]:
    depths: list[int] = []
    for pair in gates:
        depths.append(1 + max(depths[pair[0] >> 1], depths[pair[1] >> 1]) if pair else 0)
    return depths
