"""The bounded search for a layout that routes, holds, keeps the limits and meets its clock."""

from dataclasses import dataclass, replace

from aebench.engine.parallel import side_by_side
from aebench.engine.steps import File
from aebench.errors import DesignError, Message
from aebench.record import Stage
from aebench.targets.asic.context import clock_missed
from aebench.targets.asic.hardened import Hardened
from aebench.targets.asic.layout import routing
from aebench.targets.asic.layout.context import LayoutContext
from aebench.targets.asic.layout.grid import check_grid
from aebench.targets.asic.layout.macro import macro_views
from aebench.targets.asic.layout.placement import Aims, Placed, place
from aebench.targets.asic.layout.runner import Layout
from aebench.targets.asic.synthesis import Candidate, Synthesis
from aebench.targets.asic.timing.limits import limits_passed
from aebench.targets.asic.timing.paths import measure_timing


@dataclass(frozen=True)
class _Retry:
    """Why a try failed, and what the next should aim for."""

    error: DesignError
    aims: Aims
    reached_ns: float | None = None


@dataclass(frozen=True)
class _Draft:
    """A placement, timed with estimated wires."""

    placed: Placed
    built: Hardened
    aims: Aims
    aimed_ns: float
    note: Message


def lay_out(
    context: LayoutContext, synthesis: Synthesis, stage: Stage, clock_ns: float | None
) -> Hardened:
    settings, start = context.placement, synthesis.best
    aims = Aims.usual(settings)
    if clock_ns and clock_ns < settings.hard_clock * synthesis.balanced.period_ns:
        # On a rough placement, chasing such a clock would spend area on wires that later shrink.
        start = min(synthesis.balanced, start, key=lambda candidate: candidate.period_ns)
        aims = replace(aims, refine=True)
    elif clock_ns:
        aims = replace(aims, period_ns=clock_ns * settings.clock_share)
    reached: list[float] = []
    for number in range(1, settings.tries + 1):
        outcome = _try(
            context, start, stage, clock_ns, aims, Message(f" (try {number})" * (number > 1))
        )
        if isinstance(outcome, Hardened):
            return outcome
        aims, error = outcome.aims, outcome.error
        if clock_ns and outcome.reached_ns:
            hopeless = bool(reached) and outcome.reached_ns >= min(reached)
            reached.append(outcome.reached_ns)
            error = clock_missed(clock_ns, min(reached), stage)
            if hopeless or outcome.reached_ns > 1.25 * clock_ns:
                break
    raise error


def _try(
    context: LayoutContext,
    start: Candidate,
    stage: Stage,
    clock_ns: float | None,
    aims: Aims,
    note: Message,
) -> Hardened | _Retry:
    draft = _place(context, start, aims, note)
    if clock_ns and not aims.period_ns:
        room = clock_ns * context.placement.clock_share / draft.built.timing.value.period_ns
        if room > 1:
            relaxed = replace(draft.aims, period_ns=draft.aimed_ns * room)
            draft = _place(context, start, relaxed, Message(f"{note} (relaxed)"))
    if retry := _timing_fault(context, draft.built, "place", clock_ns, draft):
        return retry
    # At `place` too, since the die may have to grow for it.
    routed = routing.route(context, draft.placed, draft.note)
    if nets := routing.routing_errors(routed):
        density = draft.aims.density
        message = Message(f"{nets} nets cannot be routed at a density of {density:.2f}")
        return _roomier(context, draft.aims, message, routed)
    return draft.built if stage == "place" else _sign_off(context, draft, routed, clock_ns)


def _place(context: LayoutContext, start: Candidate, aims: Aims, note: Message) -> _Draft:
    placed = place(context, start.netlist, start.area_um2, aims, note)
    aims = replace(aims, density=placed.density)
    built = _timed(
        context, placed.layout, {"typical": placed.parasitics}, Message(f"placed netlist{note}")
    )
    built = replace(built, die_area_um2=placed.die_area_um2, core_area_um2=placed.core_area_um2)
    return _Draft(placed, built, aims, aims.period_ns or placed.estimate_ns, note)


def _sign_off(
    context: LayoutContext, draft: _Draft, routed: Layout, clock_ns: float | None
) -> Hardened | _Retry:
    finished = routing.finish(context, routed, draft.note)
    if violations := routing.antenna_violations(finished):
        message = Message(f"routing leaves {violations} antenna violations")
        return _roomier(context, draft.aims, message, routed)
    corners = context.layout.parasitics
    extracted = {
        corner: finished.views[f"spef:{corners[corner]}"] for corner in context.pdk.liberty
    }
    final = _timed(context, finished, extracted, Message(f"routed netlist{draft.note}"))
    if retry := _timing_fault(context, final, "route", clock_ns, draft):
        return retry

    streamed = routing.stream_out(context, finished)
    check_grid(context.steps, streamed.views["gds"], context.pdk.lefs)
    return replace(
        final,
        die_area_um2=draft.built.die_area_um2,
        core_area_um2=draft.built.core_area_um2,
        signoff=routing.sign_off(context, finished, streamed),
        files={
            **final.files,
            "layout.gds": streamed.views["gds"],
            **macro_views(context, finished, final),
        },
    )


def _roomier(context: LayoutContext, aims: Aims, message: Message, routed: Layout) -> _Retry:
    log = routed.file(r"routing\.log")
    settings, unrouted = context.placement, routing.unrouted_share(routed)
    share = settings.back_off ** (1 + sum(unrouted > level for level in settings.congested))
    aims = replace(aims, density=aims.density * share, row_share=aims.row_share * share)
    return _Retry(DesignError(message, {"log": log.path}), aims)


def _timed(
    context: LayoutContext, layout: Layout, spefs: dict[str, File], what: Message
) -> Hardened:
    subjects = {c: context.subject(layout.views["nl"], spef, c) for c, spef in spefs.items()}
    results = side_by_side(
        lambda corner: measure_timing.titled(Message(f"Time the {what}, {corner}"))(
            context.steps, subjects[corner]
        ),
        subjects,
    )
    timings = dict(zip(subjects, results, strict=True))
    return Hardened(
        subject=subjects["typical"],
        timing=timings["typical"],
        corners={corner: result.value for corner, result in timings.items()},
        files={"layout.def": layout.views["def"], "parasitics.spef": spefs["typical"]},
    )


def _timing_fault(
    context: LayoutContext, built: Hardened, stage: Stage, clock_ns: float | None, draft: _Draft
) -> _Retry | None:
    aims, period_ns = draft.aims, built.timing.value.period_ns
    # First, since delays beyond the limits are extrapolated.
    if error := limits_passed({name: t.violations for name, t in built.corners.items()}, stage):
        share = aims.limit_share * context.placement.back_off
        return _Retry(error, replace(aims, limit_share=share))
    if clock_ns and period_ns > clock_ns:
        tighter = replace(aims, period_ns=0.985 * draft.aimed_ns * clock_ns / period_ns)
        return _Retry(clock_missed(clock_ns, period_ns, stage), tighter, period_ns)
    slack_ns, corner = min((timing.hold_slack_ns, name) for name, timing in built.corners.items())
    if slack_ns < 0:
        error = DesignError(
            f"hold is missed by {-slack_ns:.3f} ns in the {corner} corner at {stage}"
        )
        return _Retry(error, replace(aims, hold_margin_ns=2 * aims.hold_margin_ns - slack_ns))
    return None
