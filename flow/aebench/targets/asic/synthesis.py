"""The search for the synthesised netlist: least area × period, or least area at a given clock."""

from collections.abc import Callable
from dataclasses import dataclass

from aebench.engine.steps import File, Result, Workspace, side_by_side
from aebench.record import DEFAULT_SEED, SearchPoint
from aebench.targets.asic.context import NETLIST, Context
from aebench.targets.asic.mapping import generic_gates, map_to_cells
from aebench.targets.asic.netlist.netlist import Netlist, read_verilog
from aebench.targets.asic.optimiser.program import CODE, Effort
from aebench.targets.asic.timing.paths import Timing, measure_timing

# The optimiser's timing is near OpenSTA's, not equal to it, so a clock may take several tries.
_CLOCK_TRIES = 3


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

    def rank(self, clock_ns: float | None) -> tuple[bool, float]:
        if clock_ns is None:
            return False, self.area_um2 * self.period_ns
        late = self.period_ns > clock_ns
        return late, self.period_ns if late else self.area_um2


@dataclass(frozen=True)
class Synthesis:
    best: Candidate
    balanced: Candidate  # Of the least area × period, whatever the clock.
    points: tuple[SearchPoint, ...]


def synthesise(context: Context, elaborated: File, clock_ns: float | None) -> Synthesis:
    """If no candidate meets `clock_ns`, the best is the fastest."""
    settings, genlib = context.settings.synthesis, context.optimiser.genlib
    generic = generic_gates(context.steps, elaborated, context.top, context.pdk, context.library)
    # The default seed leaves the logic in the order in which it was written.
    shuffle = "" if context.seed == DEFAULT_SEED else f"strash; permute -S {context.seed + 1}; "

    def trial(recipe: str) -> Candidate:
        script = shuffle + settings.recipes[recipe]
        return _candidate(
            context,
            recipe,
            f"Map to cells ({recipe})",
            lambda work: map_to_cells(work, generic, genlib, context.top, script, context.library),
            [generic, genlib, script],
            settings.trial,
        )

    def finish(start: Candidate, recipe: str, title: str, aim_ns: float) -> Candidate:
        return _candidate(
            context,
            recipe,
            title,
            lambda work: read_verilog(work, start.netlist.path, context.top),
            [start.netlist],
            settings.finish.model_copy(update={"period": aim_ns}),
        )

    def best(clock_ns: float | None) -> Candidate:
        return min(candidates, key=lambda candidate: candidate.rank(clock_ns))

    candidates = side_by_side(trial, settings.recipes)
    candidates.append(finish(best(None), "optimised", "Optimise the best mapping", 0))
    balanced = best(None)
    if clock_ns:
        latest = best(clock_ns)
        for attempt in range(1, _CLOCK_TRIES + 1):
            aim_ns = clock_ns * latest.estimate_ns / latest.period_ns * 0.998**attempt
            title = f"Optimise for the clock (try {attempt})"
            candidates.append(latest := finish(latest, f"clock {attempt}", title, aim_ns))
            if not clock_ns < latest.period_ns < 1.1 * clock_ns:
                break
    points = (
        SearchPoint(recipe=c.recipe, area_um2=c.area_um2, period_ns=c.period_ns) for c in candidates
    )
    return Synthesis(best(clock_ns), balanced, tuple(points))


def _candidate(
    context: Context,
    recipe: str,
    title: str,
    source: Callable[[Workspace], Netlist],
    inputs: list[object],
    effort: Effort,
) -> Candidate:
    def optimise(work: Workspace) -> tuple[float, float]:
        result = context.optimiser.run(work, source(work), effort)
        work.write(NETLIST, result.netlist.verilog())
        return round(result.area_um2, 3), result.period_ns

    step = context.steps.run(
        title,
        optimise,
        tuple[float, float],
        inputs=[*inputs, context.optimiser.identity, effort],
        code=[*CODE, "hardening/mapping.py", "hardening/synthesis.py"],
        tools=["yosys"],
    )
    netlist = step.file(NETLIST)
    timing = measure_timing(context.steps, f"Time the netlist ({recipe})", context.subject(netlist))
    return Candidate(recipe, netlist, *step.value, timing)
