"""From a placed design to a routed one with extracted parasitics, and its sign-off."""

from aebench.engine.parallel import side_by_side
from aebench.errors import DesignError, Message
from aebench.targets.asic.hardened import Signoff
from aebench.targets.asic.layout.context import LayoutContext
from aebench.targets.asic.layout.placement import Placed
from aebench.targets.asic.layout.runner import Layout, run_flow, timing_settings
from aebench.targets.asic.router.program import router


def route(context: LayoutContext, placed: Placed, note: Message) -> Layout:
    settings, period_ns = context.layout.routing, round(placed.estimate_ns, 3)
    metals = (
        f"{name} {metal.thickness_um} {{{' '.join(map(str, metal.ff_per_um))}}}"
        for name, metal in settings.metals.items()
    )
    config = {
        "AEBENCH_ROUTER": router(context.steps),
        "AEBENCH_SEED": context.seed,
        "AEBENCH_PERIOD": period_ns,
        "AEBENCH_METALS": " ".join(metals),
        "AEBENCH_VIA_CAPACITANCE": settings.via_ff,
        "AEBENCH_ANTENNA_RATIOS": " ".join(map(str, settings.antenna_ratios)),
        **timing_settings(context),
    }
    title = Message(f"Route{note}")
    return run_flow(context, title, "route", placed.layout, config, period_ns=period_ns)


def routing_errors(routed: Layout) -> int:
    """The number of nets that are too close to another, or break a rule by themselves."""
    return int(routed.metric("aebench__routing_errors"))


def unrouted_share(routed: Layout) -> float:
    return routing_errors(routed) / routed.metric("aebench__nets")


def antenna_violations(finished: Layout) -> int:
    return int(finished.metric("route__antenna_violation__count"))


def finish(context: LayoutContext, routed: Layout, note: Message) -> Layout:
    """Checks the antennas, fills the rows, and extracts the parasitics."""
    return run_flow(context, Message(f"Fill, and extract parasitics{note}"), "finish", routed, {})


def stream_out(context: LayoutContext, routed: Layout) -> Layout:
    return run_flow(context, Message("Write the GDS"), "stream_out", routed, {}, tools=("klayout",))


def sign_off(context: LayoutContext, routed: Layout, streamed: Layout) -> Signoff:
    """Raises unless the layout is clean."""
    checks = check_rules, check_connections
    drc_errors, lvs_errors = side_by_side(lambda check: check(context, streamed), checks)
    return Signoff(drc_errors, antenna_violations(routed), lvs_errors)


def check_rules(context: LayoutContext, streamed: Layout) -> int:
    checked = run_flow(
        context, Message("Check design rules (DRC)"), "drc", streamed, {}, tools=("magic",)
    )
    if errors := int(checked.metric("magic__drc_error__count")):
        raise DesignError(
            f"the layout has {errors} DRC errors", {"report": checked.file(r"drc.*\.rpt").path}
        )
    return errors


def check_connections(context: LayoutContext, streamed: Layout) -> int:
    title = Message("Compare layout and netlist (LVS)")
    checked = run_flow(context, title, "lvs", streamed, {}, tools=("magic", "netgen"))
    report = checked.file(r"lvs\.netgen\.rpt").path
    errors = int(
        checked.metric("design__lvs_error__count") + checked.metric("magic__illegal_overlap__count")
    )
    # LibreLane's count misses some kinds of mismatch, so Netgen's own verdict must agree.
    if errors or not report.read_text().rstrip(". \n").endswith("Circuits match uniquely"):
        raise DesignError(
            f"the layout differs from the netlist: {max(errors, 1)} LVS errors", {"report": report}
        )
    return errors
