"""Builds the optimiser for a technology, and runs it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from aebench.engine.steps import File, Steps, step
from aebench.engine.workspace import Workspace
from aebench.errors import Message
from aebench.schema import Value
from aebench.targets.asic.netlist.liberty import Group
from aebench.targets.asic.netlist.library import Library
from aebench.targets.asic.netlist.netlist import Netlist
from aebench.targets.asic.optimiser.elements import Element, Elements
from aebench.targets.asic.optimiser.graph import Graph, Placement
from aebench.targets.asic.optimiser.library_files import mapping_library, optimiser_library
from aebench.targets.asic.optimiser.limits import tighten_limits
from aebench.targets.asic.pdk import Pdk
from aebench.targets.asic.technology import AsicTechnology
from aebench.toolchain.compiler import STRICT_WARNINGS

_MAIN = Path(__file__).parent / "cpp" / "main.cpp"


class Effort(Value):
    """The schedule of cpp/passes.h. Softness and heat fall from the first pass to the last."""

    passes: int
    softness: tuple[float, float]  # As a share of the period.
    heat_um: tuple[float, float] = (1.0, 1.0)
    annealing_rounds: int = 0  # In each pass.
    period: float = 0.0  # In ns. Without one, the aim is the least area × period.
    plant_trees: bool = False
    limit_share: float = 1.0  # How much of Liberty's limits on slew and load a net may use.

    def options(self) -> dict[str, float]:
        options = self.model_dump(exclude={"softness", "heat_um"})
        for name, (first, last) in {"softness": self.softness, "heat": self.heat_um}.items():
            factor = (last / first) ** (1 / max(1, self.passes - 1))
            options |= {name: first, f"{name}_factor": round(factor, 6)}
        return options


class Wires(Value):
    """In pF, kΩ, ns and, for the cost, µm². Without a placement, the wire-load model applies."""

    capacitance_per_um: float = 0.0
    capacitance_per_pin: float = 0.0
    resistance_per_um: float = 0.0
    cost_per_um: float = 0.0
    clock_slew: float = 0.0
    detour: float = 0.0  # In µm. Every driver keeps room for so much more wire.
    reset_margin: float = 0.0  # As a share of the slew at an asynchronous pin.


@dataclass(frozen=True)
class Floor:
    """Where things are, and where cells may go."""

    placement: Placement
    rows: File
    wires: Wires
    seed: int


@dataclass(frozen=True)
class Optimised:
    netlist: Netlist
    placement: Placement
    area_um2: float
    period_ns: float  # By the optimiser's own timing, which is not what is reported.


@dataclass(frozen=True)
class Optimiser:
    program: File
    timing: File
    genlib: File
    elements: tuple[Element, ...]

    @classmethod
    def prepare(
        cls, steps: Steps, pdk: Pdk, library: Library, *, both_edges: bool, for_layout: bool = False
    ) -> "Optimiser":
        """For a layout it keeps the limits of every corner, and leaves time to delay the reset."""
        program = _compile(steps, both_edges).file("optimiser")
        technology = pdk.technology.model_copy(update={"layout": None})
        corners = list(pdk.liberty.values()) if for_layout else []
        characterise = _characterise
        if for_layout:
            characterise = characterise.titled(Message("Characterise the cells for layout"))
        files = characterise(steps, pdk.liberty["typical"], corners, library, technology)
        return cls(program, files.file("timing.txt"), files.file("cells.genlib"), files.value)

    def run(
        self, work: Workspace, netlist: Netlist, effort: Effort, floor: Floor | None = None
    ) -> Optimised:
        graph = Graph(netlist, self.elements, floor.placement if floor else {})
        work.write("circuit.txt", graph.text())
        files: list[str | Path] = [self.timing.path, "circuit.txt", "result.txt"]
        options = effort.options() | Wires().model_dump()
        if floor:
            files.append(floor.rows.path)
            options |= floor.wires.model_dump() | {"seed": floor.seed}
        words = [f"{name}={float(value)}" for name, value in options.items()]
        work.run([self.program.path, *files, *words], "optimiser.log")
        head, *lines = work.read("result.txt").splitlines()
        for name in ("circuit.txt", "result.txt"):
            (work.folder / name).unlink()
        area_um2, period_ns = map(float, head.split())
        return Optimised(*graph.netlist(lines), area_um2, period_ns)


@step("Compile the netlist optimiser", tools=["c++"])
def _compile(work: Workspace, both_edges: bool) -> None:
    # Without fused multiply-adds, every processor gives the same bits.
    flags = ["-std=c++20", "-O2", "-ffp-contract=off", "-static-libstdc++", "-static-libgcc", "-s"]
    flags.append(f"-DBOTH_EDGES={int(both_edges)}")
    work.run(["c++", *flags, *STRICT_WARNINGS, _MAIN, "-o", "optimiser"], "build.log")


@step("Characterise the cells for synthesis", tools=["libparse"])
def _characterise(
    work: Workspace,
    liberty: File,
    corners: Sequence[File],
    library: Library,
    technology: AsicTechnology,
) -> tuple[Element, ...]:
    elements = Elements(Group.read(liberty.path), library, technology)
    if corners:
        others = [
            Elements(Group.read(c.path), library, technology) for c in corners if c != liberty
        ]
        delay_ns = max(
            timed.removal_ns
            for each in (elements, *others)
            for timed in each.all
            if timed.removal_ns == 0 or _is_rising_flip_flop(timed.element, library)
        )
        for each in (elements, *others):
            each.add_reset_port(max(0.0, delay_ns))
        tighten_limits(elements, others)
        elements.advance_clock_gates()
    work.write("timing.txt", optimiser_library(elements, technology))
    work.write("cells.genlib", mapping_library(elements, library, technology))
    return tuple(timed.element for timed in elements.all)


def _is_rising_flip_flop(element: Element, library: Library) -> bool:
    return library.cells[element.cell].kind == "flip-flop" and not element.falling
