"""What synthesis or a layout gives: a timed netlist, with the layout's areas and checks."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from aebench.engine.steps import File, Result
from aebench.targets.asic.timing.paths import Timing
from aebench.targets.asic.timing.sta import Subject


@dataclass(frozen=True)
class Signoff:
    """The layout's checks."""

    drc_errors: int
    antenna_violations: int
    lvs_errors: int


@dataclass(frozen=True)
class Hardened:
    subject: Subject
    timing: Result[Timing]
    corners: Mapping[str, Timing] = field(default_factory=dict)  # Empty without a clock tree.
    die_area_um2: float | None = None
    core_area_um2: float | None = None
    signoff: Signoff | None = None
    files: Mapping[str, File] = field(default_factory=dict)  # For the run's folder, by name.
