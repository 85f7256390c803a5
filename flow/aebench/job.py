"""One design through one stage, as a value that can travel to another machine."""

from pathlib import Path

from aebench.catalog.design import Design
from aebench.engine.limits import Limits
from aebench.record import Stage, record_path
from aebench.schema import Value
from aebench.targets.asic.settings import FlowSettings
from aebench.targets.asic.technology import Technology

_TOOLS = ("yosys", "openroad", "verilator", "c++")
_LAYOUT_TOOLS = {"synth": (), "place": ("librelane",), "route": ("librelane", "klayout", "magic")}


class Job(Value):
    """Complete but for the tools and the PDK."""

    design: Design
    technology: Technology
    settings: FlowSettings
    stage: Stage
    clock_mhz: float | None
    seed: int
    glitch: bool = False
    limits: Limits = Limits()

    @property
    def label(self) -> str:
        """The design's name, with the suffixes of its record."""
        return self.record_path(Path()).stem

    def record_path(self, out: Path) -> Path:
        identity = self.design.name, self.clock_mhz, self.seed
        return record_path(out, self.technology.name, self.stage, *identity)

    def tools(self) -> tuple[str, ...]:
        return _TOOLS + _LAYOUT_TOOLS[self.stage] + (("iverilog",) if self.glitch else ())
