"""The cell library as the optimiser sees it: elements with at most one output.

A logic cell is one element. A flip-flop is a launch for each output and a capture for each timed
input; its clock pin is left out. Ports are launches and captures too.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import product
from typing import Literal

from aebench.schema import Value
from aebench.targets.asic.netlist.boolean import parse
from aebench.targets.asic.netlist.liberty import Group
from aebench.targets.asic.netlist.library import Library, pins
from aebench.targets.asic.optimiser.tables import EDGES, FALL, RISE, Table, Tables
from aebench.targets.asic.technology import AsicTechnology

MAX_INPUTS = 6
PORT = "port"
RESET = "reset"  # The output of an input port that leads to asynchronous pins.
UNLIMITED = 1e9

# Of input slew and load.
Curve = Callable[[float, float], float]

_SENSES = {
    "positive_unate": [(RISE, RISE), (FALL, FALL)],
    "negative_unate": [(RISE, FALL), (FALL, RISE)],
}


class Element(Value):
    kind: Literal["logic", "launch", "capture"]
    cell: str  # Or PORT.
    inputs: tuple[str, ...] = ()
    output: str | None = None
    truth: int = 0
    is_asynchronous: bool = False  # A capture with a removal time.


@dataclass
class Timed:
    """An element with its electrical data."""

    element: Element
    area_um2: float = 0.0
    family: str = "-"
    max_load_pf: float = UNLIMITED
    max_slew_ns: float = UNLIMITED  # On its net, whatever the sinks.
    capacitances_pf: list[tuple[float, float]] = field(default_factory=list)
    loads_pf: Sequence[float] = (0.0, 1.0)
    # Delay and slew by input, its edge and the output's edge; the worst of a list counts.
    arcs: dict[tuple[int, int, int], list[tuple[Curve, Curve]]] = field(default_factory=dict)
    twin: "Timed | None" = None
    removal_ns: float = 0.0  # Of an asynchronous pin, for a sharp edge.

    def worst(
        self, arc: tuple[int, int, int], slew_ns: float, load_pf: float
    ) -> tuple[float, float]:
        curves = self.arcs[arc]
        delay, slew = (max(pair[i](slew_ns, load_pf) for pair in curves) for i in (0, 1))
        return delay, slew


class Elements:
    def __init__(self, root: Group, library: Library, technology: AsicTechnology) -> None:
        self.tables = Tables(root, library.capacitance_unit_pf)
        self._library = library
        groups = {group.name: group for group in root.groups("cell")}
        usable = [
            g for n, g in groups.items() if technology.may_use(n) and library.cells[n].is_plain
        ]
        timings = [
            t for group in usable for pin in pins(group, "output") for t in pin.groups("timing")
        ]
        self.slews_ns = self.tables.common_slews(timings)
        self._default_slew_ns = root.number("default_max_transition", UNLIMITED)
        self._default_load = root.number("default_max_capacitance")
        self._sink_slew_ns = min(
            self._slew_limit_ns(pin) for group in usable for pin in pins(group, "input")
        )
        self._driver = next(self._logic(groups[technology.driver]))
        self.all = [self._input_port(None, 0.0), self._output_port()]
        for group in usable:
            is_flip_flop = library.cells[group.name].flip_flop is not None
            self.all += self._flip_flop(group) if is_flip_flop else self._logic(group)

    def add_reset_port(self, delay_ns: float) -> None:
        """An input whose signal comes later, by what hold repair may put behind it."""
        self.all.append(self._input_port(RESET, delay_ns))

    def _input_port(self, output: str | None, delay_ns: float) -> Timed:
        # As in OpenSTA, a driving cell adds only the part of its delay that the load causes.
        def relative(curve: Curve) -> Curve:
            return lambda slew, load: delay_ns + curve(0.0, load) - curve(0.0, 0.0)

        driver = self._driver
        return Timed(
            Element(kind="launch", cell=PORT, output=output),
            max_load_pf=driver.max_load_pf,
            max_slew_ns=driver.max_slew_ns,
            loads_pf=driver.loads_pf,
            arcs={arc: [(relative(d), s) for d, s in pairs] for arc, pairs in driver.arcs.items()},
        )

    def _output_port(self) -> Timed:
        return Timed(
            Element(kind="capture", cell=PORT, inputs=(PORT,)),
            capacitances_pf=[(self._library.output_load_pf,) * 2],
            arcs={(0, edge, edge): [(_zero, _zero)] for edge in EDGES},
        )

    def _logic(self, group: Group) -> Iterator[Timed]:
        inputs, outputs = pins(group, "input"), pins(group, "output")
        names = tuple(pin.name for pin in inputs)
        if len(inputs) > MAX_INPUTS or (inputs and len(outputs) != 1):
            return
        for output in outputs:
            truth = parse(output.text("function")).truth(names)
            element = Element(
                kind="logic", cell=group.name, inputs=names, output=output.name, truth=truth
            )
            timed = Timed(element, group.number("area"), capacitances_pf=[*map(self._load, inputs)])
            self._set_limits(timed, output)
            for timing in output.groups("timing"):
                edges = _SENSES.get(timing.text("timing_sense"), [*product(EDGES, EDGES)])
                for pin in timing.text("related_pin").split():
                    self._add_arcs(timed, timing, names.index(pin), edges)
            yield timed

    def _flip_flop(self, group: Group) -> Iterator[Timed]:
        cell = self._library.cells[group.name]
        assert cell.flip_flop
        outputs = pins(group, "output")
        true_output = f"{{{cell.flip_flop.state}}}"
        outputs.sort(key=lambda pin: cell.outputs[pin.name] != true_output)
        launches = [Timed(Element(kind="launch", cell=group.name, output=p.name)) for p in outputs]
        for launch, output in zip(launches, outputs, strict=True):
            self._set_limits(launch, output)
            for timing in output.groups("timing"):
                if timing.text("timing_type") == "rising_edge":
                    self._add_arcs(launch, timing, 0, _SENSES["positive_unate"])
        if len(launches) not in (1, 2) or not all(launch.arcs for launch in launches):
            return
        launches[0].area_um2 = cell.area_um2
        launches[0].twin = launches[1] if len(launches) == 2 else None
        inputs = sorted(pins(group, "input"), key=lambda pin: pin.name)
        parts = [*launches, *filter(None, (self._capture(group, pin) for pin in inputs))]
        # The optimiser resizes a flip-flop part by part, so a family has its parts in one order.
        order = [(*part.element.inputs, part.element.output) for part in parts]
        launches[0].family = "".join(
            f"{cell.flip_flop}{sorted(cell.outputs.items())}{order}".split()
        )
        yield from parts

    def _capture(self, group: Group, pin: Group) -> Timed | None:
        arcs: dict[tuple[int, int, int], list[tuple[Curve, Curve]]] = {}
        removals_ns = []
        for timing, (edge, name) in product(pin.groups("timing"), EDGES.items()):
            table = self.tables.read(timing, f"{name}_constraint")
            if table and timing.text("timing_type") in ("setup_rising", "recovery_rising"):
                arcs.setdefault((0, edge, edge), []).append((table.at, _zero))
            elif table and timing.text("timing_type") == "removal_rising":
                removals_ns.append(table.at(0.0, 0.0))
        if not arcs:
            return None
        element = Element(
            kind="capture", cell=group.name, inputs=(pin.name,), is_asynchronous=bool(removals_ns)
        )
        return Timed(
            element,
            capacitances_pf=[self._load(pin)],
            arcs=arcs,
            removal_ns=max(removals_ns, default=0.0),
        )

    def _set_limits(self, timed: Timed, output: Group) -> None:
        timed.max_slew_ns = min(self._slew_limit_ns(output), self._sink_slew_ns)
        if limit := output.number("max_capacitance", self._default_load):
            timed.max_load_pf = limit * self._library.capacitance_unit_pf

    def _slew_limit_ns(self, pin: Group) -> float:
        return pin.number("max_transition", self._default_slew_ns) or UNLIMITED

    def _add_arcs(
        self, timed: Timed, timing: Group, pin: int, edges: list[tuple[int, int]]
    ) -> None:
        for source, edge in edges:
            delay: Table | None = self.tables.read(timing, f"cell_{EDGES[edge]}")
            slew = self.tables.read(timing, f"{EDGES[edge]}_transition")
            if delay and slew:
                timed.loads_pf = delay.loads or timed.loads_pf
                timed.arcs.setdefault((pin, source, edge), []).append((delay.at, slew.at))

    def _load(self, pin: Group) -> tuple[float, float]:
        rise, fall = (
            pin.number(f"{name}_capacitance", pin.number("capacitance")) for name in EDGES.values()
        )
        return rise * self._library.capacitance_unit_pf, fall * self._library.capacitance_unit_pf


def _zero(slew_ns: float, load_pf: float) -> float:
    return 0.0
