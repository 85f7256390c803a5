"""The search for the synthesised netlist: least area × period, or least area at a given clock."""

from dataclasses import dataclass

from aebench.engine.parallel import side_by_side
from aebench.engine.steps import File, Result, step
from aebench.engine.workspace import Workspace
from aebench.errors import Message
from aebench.record import DEFAULT_SEED, SearchPoint
from aebench.targets.asic.context import NETLIST, Context
from aebench.targets.asic.mapping import generic_gates, map_to_cells
from aebench.targets.asic.netlist.library import Library
from aebench.targets.asic.netlist.netlist import read_verilog
from aebench.targets.asic.optimiser.program import Effort, Optimised, Optimiser
from aebench.targets.asic.timing.constraints import Constraints
from aebench.targets.asic.timing.limits import Violation, limits_passed
from aebench.targets.asic.timing.paths import Timing, measure_timing

# The optimiser's timing is near OpenSTA's, not equal to it, so a clock may take several tries.
_CLOCK_TRIES = 3
# If OpenSTA finds a limit on slew or load passed, the optimiser runs again with these margins.
_LIMIT_BACK_OFFS = (1.0, 0.8, 0.6)


@dataclass(frozen=True)
class Candidate:
    recipe: str
    netlist: File
    area_um2: float
    estimate_ns: float
    timing: Result[Timing]

    @property
    def period_ns(self) -> float:
        return self.timing.value.period_ns

    @property
    def violations(self) -> tuple[Violation, ...]:
        return self.timing.value.violations

    def rank(self, clock_ns: float | None) -> tuple[bool, bool, float]:
        if clock_ns is None:
            return bool(self.violations), False, self.area_um2 * self.period_ns
        late = self.period_ns > clock_ns
        return bool(self.violations), late, self.period_ns if late else self.area_um2


@dataclass(frozen=True)
class Synthesis:
    best: Candidate
    balanced: Candidate  # Of the least area × period, whatever the clock.
    points: tuple[SearchPoint, ...]


def synthesise(context: Context, elaborated: File, clock_ns: float | None) -> Synthesis:
    """The best keeps the library's limits. If no candidate meets `clock_ns`, it is the fastest."""
    steps, settings, optimiser, top = (
        context.steps,
        context.settings,
        context.optimiser,
        context.top,
    )
    generic = generic_gates(steps, elaborated, top, context.pdk, context.library)
    # The default seed leaves the logic in the order in which it was written.
    shuffle = "" if context.seed == DEFAULT_SEED else f"strash; permute -S {context.seed + 1}; "

    def trial(recipe: str) -> Candidate:
        script = shuffle + settings.recipes[recipe]
        mapping = _map.titled(Message(f"Map to cells ({recipe})"))
        library, ports = context.library, context.constraints
        made = mapping(steps, generic, top, script, library, ports, optimiser, settings.trial)
        return _timed(context, recipe, made)

    def finish(start: Candidate, recipe: str, title: Message, aim_ns: float) -> Candidate:
        for number, back_off in enumerate(_LIMIT_BACK_OFFS):
            aims = {"period": aim_ns, "limit_share": settings.finish.limit_share * back_off}
            improve = _improve.titled(Message(title + f", with margin {number}" * (number > 0)))
            effort = settings.finish.model_copy(update=aims)
            start = _timed(context, recipe, improve(steps, start.netlist, top, optimiser, effort))
            if not start.violations:
                break
        return start

    def best(clock_ns: float | None) -> Candidate:
        return min(candidates, key=lambda candidate: candidate.rank(clock_ns))

    candidates = side_by_side(trial, settings.recipes)
    candidates.append(finish(best(None), "optimised", Message("Optimise the best mapping"), 0.0))
    balanced = best(None)
    if error := limits_passed({"typical": balanced.violations}, "synth"):
        raise error
    if clock_ns:
        latest = best(clock_ns)
        for attempt in range(1, _CLOCK_TRIES + 1):
            aim_ns = clock_ns * latest.estimate_ns / latest.period_ns * 0.998**attempt
            title = Message(f"Optimise for the clock (try {attempt})")
            candidates.append(latest := finish(latest, f"clock {attempt}", title, aim_ns))
            if not clock_ns < latest.period_ns < 1.1 * clock_ns:
                break
    points = (
        SearchPoint(recipe=c.recipe, area_um2=c.area_um2, period_ns=c.period_ns) for c in candidates
    )
    return Synthesis(best(clock_ns), balanced, tuple(points))


@step("Map to cells", tools=["yosys"])
def _map(
    work: Workspace,
    generic: File,
    top: str,
    script: str,
    library: Library,
    ports: Constraints,
    optimiser: Optimiser,
    effort: Effort,
) -> tuple[float, float]:
    netlist = map_to_cells(work, generic, optimiser, top, script, library, ports)
    return _keep(work, optimiser.run(work, netlist, effort))


@step("Optimise a mapping", tools=["yosys"])
def _improve(
    work: Workspace, netlist: File, top: str, optimiser: Optimiser, effort: Effort
) -> tuple[float, float]:
    return _keep(work, optimiser.run(work, read_verilog(work, netlist.path, top), effort))


def _keep(work: Workspace, result: Optimised) -> tuple[float, float]:
    """Writes the netlist. Gives its area, and the optimiser's estimate of its period."""
    work.write(NETLIST, result.netlist.verilog())
    return round(result.area_um2, 3), result.period_ns


def _timed(context: Context, recipe: str, made: Result[tuple[float, float]]) -> Candidate:
    netlist, timer = (
        made.file(NETLIST),
        measure_timing.titled(Message(f"Time the netlist ({recipe})")),
    )
    return Candidate(recipe, netlist, *made.value, timer(context.steps, context.subject(netlist)))
