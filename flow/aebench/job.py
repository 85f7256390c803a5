"""One design through one stage, as a value that can travel to another machine."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, SerializeAsAny

from aebench.catalog.design import Design
from aebench.catalog.technology import Technology
from aebench.engine.limits import StepLimits
from aebench.record import Stage, SweepPoint, record_path
from aebench.schema import Value
from aebench.targets.registry import TARGETS


def _of_its_kind(given: Any) -> Any:
    is_raw = isinstance(given, dict)
    return TARGETS[given["kind"]].technology_type.model_validate(given) if is_raw else given


class Job(Value):
    """Complete but for what is installed: the flow, the tools and the technology's files."""

    design: Design
    technology: Annotated[SerializeAsAny[Technology], BeforeValidator(_of_its_kind)]
    stage: Stage
    clock_mhz: float | None
    seed: int
    glitch: bool = True
    limits: StepLimits = StepLimits()
    sweep: SweepPoint | None = None
    is_trial: bool = False  # Only its area and Fmax are wanted, and no record.

    @property
    def label(self) -> str:
        """The design's name, with the suffixes of its record."""
        return self.record_path(Path()).stem

    @property
    def title(self) -> str:
        """For a line on its progress."""
        return f"a trial of {self.label}" if self.is_trial else self.label

    def record_path(self, out: Path) -> Path:
        identity = self.design.name, self.clock_mhz, self.seed
        return record_path(out, self.technology.name, self.stage, *identity)
