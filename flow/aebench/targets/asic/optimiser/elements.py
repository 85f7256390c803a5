"""The cell library as the optimiser sees it: elements with at most one output.

A logic cell is one element. A flip-flop is a launch for each output and a capture for each timed
input; its clock pin is left out. So is a latch, which launches as it opens and captures as it
closes, and so is a clock gate, whose launch drives nothing. Ports are launches and captures too.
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
INVERTER, AND, OR = (1, 0b01), (2, 0b1000), (2, 0b1110)  # The number of inputs, and the function.

# Of input slew and load.
Curve = Callable[[float, float], float]

_CHECKS = ("setup", "recovery")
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
    # A cell can be a second element: a gate on the clock, or a latch that is timed like a gate.
    use: Literal["usual", "clock gate", "unclocked"] = "usual"
    clock: str | None = None  # The pin that is left out.
    falling: bool = False  # It acts as that pin falls. Of a clock gate's launch: it inverts.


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
            cell = library.cells[group.name]
            if cell.storage:
                self.all += self._register(group)
            if cell.kind in ("logic", "latch"):
                self.all += self._logic(group)
            if (len(cell.inputs), cell.truth) in (INVERTER, AND, OR):
                self.all += self._clock_gate(group)

    def add_reset_port(self, delay_ns: float) -> None:
        """An input whose signal comes later, by what hold repair may put behind it."""
        self.all.append(self._input_port(RESET, delay_ns))

    def advance_clock_gates(self) -> None:
        """A gate's clock comes early by its own delay and that of the tree behind it."""
        load_pf = 4 * self._library.output_load_pf
        lead_ns = 3 * max(self._driver.worst(arc, 0.0, load_pf)[0] for arc in self._driver.arcs)

        def earlier(curve: Curve) -> Curve:
            return lambda slew, load: lead_ns + curve(slew, load)

        for timed in self.all:
            if (timed.element.kind, timed.element.use) == ("capture", "clock gate"):
                for pairs in timed.arcs.values():
                    pairs[:] = [(earlier(delay), slew) for delay, slew in pairs]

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
        is_latch = self._library.cells[group.name].storage is not None
        for output in outputs:
            element = Element(
                kind="logic",
                cell=group.name,
                inputs=names,
                output=output.name,
                truth=0 if is_latch else parse(output.text("function")).truth(names),
                use="unclocked" if is_latch else "usual",
            )
            timed = Timed(element, group.number("area"), capacitances_pf=[*map(self._load, inputs)])
            self._set_limits(timed, output)
            for timing in output.groups("timing"):
                edges = _SENSES.get(timing.text("timing_sense"), [*product(EDGES, EDGES)])
                for pin in timing.text("related_pin").split():
                    self._add_arcs(timed, timing, names.index(pin), edges)
            yield timed

    def _clock_gate(self, group: Group) -> Iterator[Timed]:
        """The clock comes in at the first pin. An AND takes its enable as that rises."""
        cell = self._library.cells[group.name]
        clock, *enables = pins(group, "input")
        part = Element(kind="launch", cell=group.name, use="clock gate", clock=clock.name)
        launch = part.model_copy(
            update={"output": next(iter(cell.outputs)), "falling": not enables}
        )
        yield Timed(launch, cell.area_um2, family=group.name)
        for pin in enables:
            changes = {"kind": "capture", "inputs": (pin.name,), "falling": cell.truth == OR[1]}
            yield Timed(
                part.model_copy(update=changes),
                capacitances_pf=[self._load(pin)],
                arcs={(0, edge, edge): [(_zero, _zero)] for edge in EDGES},
            )

    def _register(self, group: Group) -> Iterator[Timed]:
        cell = self._library.cells[group.name]
        storage, is_gate = cell.storage, cell.kind == "clock gate"
        assert storage
        part = Element(
            kind="launch",
            cell=group.name,
            use="clock gate" if is_gate else "usual",
            clock=storage.clock_pin,
            falling=storage.is_active_low and not is_gate,
        )
        outputs = pins(group, "output")
        outputs.sort(key=lambda pin: cell.outputs[pin.name] != f"{{{storage.state}}}")
        launches = [Timed(part.model_copy(update={"output": pin.name})) for pin in outputs]
        for launch, output in zip(launches, outputs, strict=True):
            self._set_limits(launch, output)
            for timing in output.groups("timing"):
                if timing.text("timing_type") in ("rising_edge", "falling_edge"):
                    self._add_arcs(launch, timing, 0, _SENSES["positive_unate"])
        if len(launches) not in (1, 2) or not (is_gate or all(launch.arcs for launch in launches)):
            return
        launches[0].area_um2 = cell.area_um2
        launches[0].twin = launches[1] if len(launches) == 2 else None
        inputs = sorted(pins(group, "input"), key=lambda pin: pin.name)
        falling = storage.is_active_low == (cell.kind == "flip-flop")
        part = part.model_copy(update={"kind": "capture", "falling": falling})
        parts = [*launches, *filter(None, (self._capture(part, pin) for pin in inputs))]
        # The optimiser resizes a flip-flop part by part, so a family has its parts in one order.
        order = [(*part.element.inputs, part.element.output) for part in parts]
        launches[0].family = "".join(f"{storage}{sorted(cell.outputs.items())}{order}".split())
        yield from parts

    def _capture(self, part: Element, pin: Group) -> Timed | None:
        arcs: dict[tuple[int, int, int], list[tuple[Curve, Curve]]] = {}
        removals_ns = []
        for timing, (edge, name) in product(pin.groups("timing"), EDGES.items()):
            table = self.tables.read(timing, f"{name}_constraint")
            check = timing.text("timing_type").partition("_")[0]
            if table and check in _CHECKS:
                arcs.setdefault((0, edge, edge), []).append((table.at, _zero))
            elif table and check == "removal":
                removals_ns.append(table.at(0.0, 0.0))
        if not arcs:
            return None
        return Timed(
            part.model_copy(update={"inputs": (pin.name,), "is_asynchronous": bool(removals_ns)}),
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
