"""Power from OpenSTA and a SAIF file, refused unless the file is shown to describe this run."""

import math
import re
from pathlib import Path
from statistics import stdev
from typing import NamedTuple

from aebench.engine.steps import File, step
from aebench.engine.workspace import Workspace
from aebench.errors import Message
from aebench.probes.power.saif import SCOPE, Activity, read_header, saif_text
from aebench.record import Power
from aebench.schema import Value
from aebench.targets.asic.timing.sta import LOG, Subject, run_sta

SAIF = "activity.saif"
REPORT = "power.txt"
INSTANCES = "instances.txt"
GROUP_INSTANCES = "group_instances.txt"  # Only if the activity has just one group.

_SCRIPT = Path(__file__).with_name("power.tcl")
_STUDENT_95 = {5: 2.776}  # By the number of groups.


class Watts(NamedTuple):
    internal: float
    switching: float
    leakage: float


class MeasuredPower(Value):
    power: Power
    annotated_pins: int
    total_pins: int
    cycles: int
    groups: tuple[Power, ...] = ()

    @property
    def interval_mw(self) -> tuple[float, float]:
        """95%, by Student's t, if the groups are like parts of the whole."""
        spread = stdev(group.total_mw for group in self.groups) / math.sqrt(len(self.groups))
        margin = _STUDENT_95[len(self.groups)] * spread
        return self.power.total_mw - margin, self.power.total_mw + margin


@step("Compute power from the SAIF", tools=["openroad"])
def measure_power(
    work: Workspace, subject: Subject, activity: File, period_ns: float
) -> MeasuredPower:
    counts = Activity.model_validate_json(activity.path.read_bytes())
    work.write(SAIF, saif_text(counts, period_ns))
    return power_from_saif(work, subject, work.folder / SAIF, counts, period_ns)


def power_from_saif(
    work: Workspace, subject: Subject, saif: Path, simulated: Activity, period_ns: float
) -> MeasuredPower:
    groups = {f"group{index}.saif": group for index, group in enumerate(simulated.groups)}
    for name, group in groups.items():
        work.write(name, saif_text(simulated.model_copy(update=dict(group)), period_ns))
    rows = run_sta(
        work,
        subject,
        _SCRIPT,
        period_ns,
        saif=saif,
        scope=SCOPE,
        groups=[*groups],
    )
    for name in groups:
        (work.folder / name).unlink()
    values = {name: float(found[0][0]) for name, found in rows.items()}
    total = int(values["total_pins"])
    # OpenSTA's count takes in the ports.
    counted = re.search(r"^saif\s+(\d+)", work.read("annotation.txt"), re.MULTILINE)
    annotated = max(0, int(counted[1]) - len(simulated.terminals)) if counted else 0
    header = read_header(saif.read_text(), subject.constraints.clock_port)
    duration_ns = simulated.cycles * period_ns
    toggles_seen = values["toggles_per_s"] * duration_ns * 1e-9
    power, *of_groups = (
        _read_report(work.read(name)) for name in (REPORT, *(f"{name}.txt" for name in groups))
    )

    refusal = None
    if not annotated == total == simulated.pins:
        refusal = Message(f"{annotated} of {max(total, simulated.pins)} pins are annotated")
    elif abs(header.duration_ns - duration_ns) > 1e-3:
        refusal = Message(
            f"the SAIF lasts {header.duration_ns:.3f} ns, but {simulated.cycles} cycles "
            f"of {period_ns:g} ns last {duration_ns:.3f} ns"
        )
    elif header.clock_toggles != 2 * simulated.cycles:
        refusal = Message(
            f"the clock toggles {header.clock_toggles} times in {simulated.cycles} cycles"
        )
    elif not math.isclose(toggles_seen, simulated.pin_toggles, rel_tol=1e-4):
        refusal = Message(f"OpenSTA saw {toggles_seen:.0f} pin toggles of {simulated.pin_toggles}")
    elif values["setup_slack_ns"] < -1e-6 * period_ns:
        refusal = Message(f"the netlist misses set-up at {period_ns:g} ns")
    elif set(of_groups) == {power} and any(map(simulated.is_unlike, simulated.groups)):
        refusal = Message("OpenSTA gave its first answer again for other activity")
    if refusal:
        raise work.failure(f"power is refused: {refusal}", LOG)

    return MeasuredPower(
        power=power,
        annotated_pins=annotated,
        total_pins=total,
        cycles=simulated.cycles,
        groups=tuple(of_groups),
    )


def instance_watts(report: str) -> dict[str, Watts]:
    """From the file INSTANCES or GROUP_INSTANCES."""
    rows = (line.replace("\\", "").split() for line in report.splitlines())
    return {name: Watts(*map(float, parts)) for name, *parts in rows}


def _read_report(report: str) -> Power:
    """Each row of the report has watts: internal, switching, leakage and their sum."""
    rows = [line.split() for line in report.splitlines()]
    groups = ("Total", "Clock", "Sequential", "Combinational")
    total, clock, sequential, combinational = (
        next(
            [float(f"{1e3 * float(word):.7g}") for word in row[1:5]]
            for row in rows
            if row[:1] == [group]
        )
        for group in groups
    )
    return Power(
        internal_mw=total[0],
        switching_mw=total[1],
        leakage_mw=total[2],
        clock_mw=clock[3],
        sequential_mw=sequential[3],
        combinational_mw=combinational[3],
    )
