"""Writes the elements for cpp/library.h, and their best cell of each function for ABC."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from statistics import fmean

from aebench.targets.asic.netlist.library import Library
from aebench.targets.asic.optimiser.elements import UNLIMITED, Elements, Timed
from aebench.targets.asic.optimiser.tables import RISE
from aebench.targets.asic.technology import AsicTechnology


@dataclass(frozen=True)
class _Typical:
    """The surroundings of an average gate: the smallest NAND, driving two or three like it."""

    slew_ns: float
    load_pf: float
    resistance_kohm: float

    def delay_ns(self, timed: Timed, pin: int) -> float:
        """With what the gate's slew does to the next one, and its input to the one before."""
        results = [
            timed.worst(arc, self.slew_ns, self.load_pf) for arc in timed.arcs if arc[0] == pin
        ]
        own = fmean(delay + 0.3 * slew for delay, slew in results)
        return own + self.resistance_kohm * fmean(timed.capacitances_pf[pin])


def _typical(elements: Elements, technology: AsicTechnology) -> _Typical:
    nand = next(timed for timed in elements.all if timed.element.cell == technology.nand)
    wire_pf = elements.tables.wire_loads()[:3][-1][0]
    load, slew = 2.5 * nand.capacitances_pf[0][RISE] + wire_pf, 0.0
    for _ in range(4):
        slew = fmean(nand.worst(arc, slew, load)[1] for arc in nand.arcs)
    light, heavy = (fmean(nand.worst(arc, slew, n * load)[0] for arc in nand.arcs) for n in (1, 2))
    return _Typical(slew, load, (heavy - light) / load)


def optimiser_library(elements: Elements, technology: AsicTechnology) -> str:
    return "\n".join(_optimiser_lines(elements, technology)) + "\n"


def _optimiser_lines(elements: Elements, technology: AsicTechnology) -> Iterator[str]:
    typical, wires = _typical(elements, technology), elements.tables.wire_loads()
    numbers = {id(timed): number for number, timed in enumerate(elements.all)}
    yield _counted(elements.slews_ns)
    yield _counted([pf for pf, _ in wires])
    yield _counted([kilohms for _, kilohms in wires])
    yield _words([technology.max_slew_ns or UNLIMITED, typical.slew_ns, typical.load_pf])
    yield _words([elements.tables.slew_per_time_constant()])
    for timed in elements.all:
        element = timed.element
        twin = numbers[id(timed.twin)] if timed.twin else -1
        yield (
            f"{element.cell} {timed.family} {element.kind} {int(element.cell == 'port')} "
            f"{timed.area_um2} {timed.max_load_pf} {timed.max_slew_ns:.7g} {len(element.inputs)} "
            f"{element.truth} {twin} {int(element.is_asynchronous)} {len(timed.arcs)}"
        )
        yield _words(pf for pair in timed.capacitances_pf for pf in pair)
        yield _counted(list(timed.loads_pf))
        for arc in timed.arcs:
            grid = [(slew, load) for slew in elements.slews_ns for load in timed.loads_pf]
            yield _words([*arc, *(value for point in grid for value in timed.worst(arc, *point))])


def mapping_library(elements: Elements, library: Library, technology: AsicTechnology) -> str:
    """A genlib, whose delays do not depend on load: sizes and buffers are the optimiser's job."""
    typical = _typical(elements, technology)

    def merit(timed: Timed) -> float:
        inputs = range(len(timed.element.inputs))
        return timed.area_um2**2 * max((typical.delay_ns(timed, pin) for pin in inputs), default=1)

    best: dict[tuple[int, int], Timed] = {}
    gates = (t for t in elements.all if (t.element.kind, t.element.use) == ("logic", "usual"))
    for timed in sorted(gates, key=merit):
        best.setdefault((len(timed.element.inputs), timed.element.truth), timed)
    lines = ["GATE ZERO 0 Y=CONST0;", "GATE ONE 0 Y=CONST1;"]
    for timed in best.values():
        element = timed.element
        if not element.inputs or element.output is None:
            continue
        template = library.cells[element.cell].outputs[element.output]
        formula = template.translate(str.maketrans("~&|", "!*+", "{} "))
        area = timed.area_um2 / library.gate_equivalent_um2
        lines.append(f"GATE {element.cell} {area:.3f} {element.output}={formula};")
        for index, pin in enumerate(element.inputs):
            # In hundredths of the NAND's slew, so that ABC's tolerances suit every technology.
            delay = 100 * typical.delay_ns(timed, index) / typical.slew_ns
            lines.append(f"  PIN {pin} UNKNOWN 1 999 {delay:.1f} 0 {delay:.1f} 0")
    return "\n".join(lines) + "\n"


def _words(numbers: Iterable[float]) -> str:
    return " ".join(f"{number:.7g}" for number in numbers)


def _counted(numbers: list[float]) -> str:
    return f"{len(numbers)} {_words(numbers)}"
