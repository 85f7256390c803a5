"""The shortest period of a netlist, its hold slack, its violations and its critical path."""

import math

from aebench.engine.steps import step
from aebench.engine.workspace import Workspace
from aebench.record import PathPoint
from aebench.schema import Value
from aebench.targets.asic.netlist.netlist import unmarked
from aebench.targets.asic.timing.constraints import TCL
from aebench.targets.asic.timing.limits import Violation
from aebench.targets.asic.timing.sta import LOG, Subject, run_sta
from aebench.targets.asic.timing.through import through_unclocked

PATHS = "paths.txt"

# If every path runs from one rising edge to the next, the slack at any period gives the shortest.
TRIAL_PERIOD_NS = 10.0


class Timing(Value):
    period_ns: float  # The shortest that meets set-up and the clock pins' least pulse width.
    pulse_period_ns: float  # The shortest for the pulse width alone; 0 if the library has none.
    register_period_ns: float | None
    hold_slack_ns: float
    io_latency_ns: float
    critical_path: tuple[PathPoint, ...]
    violations: tuple[Violation, ...]


@step("Time the netlist", tools=["openroad"])
def measure_timing(work: Workspace, subject: Subject) -> Timing:
    settings = through_unclocked(work, subject) | {"both_edges": subject.constraints.both_edges}
    rows = run_sta(work, subject, TCL / "timing.tcl", TRIAL_PERIOD_NS, **settings)
    points, violations = rows.pop("point", []), rows.pop("violation", [])
    values = {name: float(found[0][0]) for name, found in rows.items()}
    if values["unconstrained"]:
        raise work.failure("the netlist has a loop, or a flip-flop or port that is not timed", LOG)
    registers = values.get("register_period_ps")
    # A pulse lasts half a period, so its slack counts twice.
    pulse_ns = _rounded(
        1000 * (TRIAL_PERIOD_NS - 2 * values.get("pulse_slack_ns", TRIAL_PERIOD_NS / 2))
    )
    return Timing(
        period_ns=max(pulse_ns, _rounded(values["period_ps"])),
        pulse_period_ns=pulse_ns,
        register_period_ns=None if registers is None else max(pulse_ns, _rounded(registers)),
        hold_slack_ns=math.floor(1e4 * values["hold_slack_ns"]) / 1e4,
        io_latency_ns=values["io_latency_ns"],
        critical_path=tuple(
            PathPoint(pin=pin, cell=unmarked(cell), arrival_ns=round(float(arrival), 3))
            for pin, cell, arrival in points
        ),
        violations=tuple(
            Violation.model_validate(
                {"kind": kind, "pin": pin, "value": float(value), "limit": float(limit)}
            )
            for kind, pin, value, limit in violations
        ),
    )


def _rounded(period_ps: float) -> float:
    """In ns, up to a whole picosecond."""
    return math.ceil(period_ps) / 1000
