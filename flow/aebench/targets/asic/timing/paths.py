"""The shortest period of a netlist, its hold slack and its critical path."""

import math

from aebench.engine.steps import step
from aebench.engine.workspace import Workspace
from aebench.record import PathPoint
from aebench.schema import Value
from aebench.targets.asic.timing.constraints import TCL
from aebench.targets.asic.timing.sta import LOG, Subject, run_sta

PATHS = "paths.txt"

# Every path runs from one rising edge to the next, so the slack at any period gives the shortest.
TRIAL_PERIOD_NS = 10.0


class Timing(Value):
    period_ns: float
    register_period_ns: float | None
    hold_slack_ns: float
    io_latency_ns: float
    critical_path: tuple[PathPoint, ...]


@step("Time the netlist", tools=["openroad"])
def measure_timing(work: Workspace, subject: Subject) -> Timing:
    rows = run_sta(work, subject, TCL / "timing.tcl", TRIAL_PERIOD_NS)
    values = {name: float(found[0][0]) for name, found in rows.items() if name != "point"}
    if values["unconstrained"]:
        raise work.failure("the netlist has a loop, or a flip-flop or port that is not timed", LOG)
    registers = values.get("register_slack_ns")
    return Timing(
        period_ns=_period_ns(values["setup_slack_ns"]),
        register_period_ns=None if registers is None else _period_ns(registers),
        hold_slack_ns=math.floor(1e4 * values["hold_slack_ns"]) / 1e4,
        io_latency_ns=values["io_latency_ns"],
        critical_path=tuple(
            PathPoint(pin=pin, cell=cell, arrival_ns=round(float(arrival), 3))
            for pin, cell, arrival in rows["point"]
        ),
    )


def _period_ns(slack_ns: float) -> float:
    """Rounded up to a picosecond."""
    return math.ceil(1000 * (TRIAL_PERIOD_NS - slack_ns)) / 1000
