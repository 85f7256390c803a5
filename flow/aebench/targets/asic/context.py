"""What every hardening step of one job works with."""

import math
from dataclasses import dataclass

from aebench.catalog.rtl import Rtl
from aebench.engine.steps import File, Steps
from aebench.errors import DesignError
from aebench.targets.asic.netlist.library import Library, read_library
from aebench.targets.asic.optimiser.program import Optimiser
from aebench.targets.asic.pdk import Pdk
from aebench.targets.asic.settings import FlowSettings
from aebench.targets.asic.timing.constraints import Constraints
from aebench.targets.asic.timing.sta import Subject

NETLIST = "netlist.v"


@dataclass(frozen=True)
class Context:
    steps: Steps
    settings: FlowSettings
    pdk: Pdk
    library: Library
    optimiser: Optimiser
    constraints: Constraints
    top: str
    seed: int

    @classmethod
    def prepare(
        cls, steps: Steps, settings: FlowSettings, pdk: Pdk, rtl: Rtl, seed: int
    ) -> "Context":
        library = read_library(steps, pdk)
        constraints = Constraints(
            clock_port=rtl.clock,
            driver=pdk.technology.driver,
            wire_load=library.wire_load,
            output_load=round(library.output_load_pf / library.capacitance_unit_pf, 6),
        )
        optimiser = Optimiser.prepare(steps, pdk, library)
        return cls(steps, settings, pdk, library, optimiser, constraints, rtl.top, seed)

    def subject(self, netlist: File, spef: File | None = None, corner: str = "typical") -> Subject:
        return Subject(self.pdk, self.constraints, self.top, netlist, spef, corner)


def clock_missed(wanted_ns: float, reached_ns: float, stage: str) -> DesignError:
    reached_mhz = math.floor(10_000 / reached_ns) / 10  # Never more than can be asked for.
    return DesignError(
        f"cannot meet {1000 / wanted_ns:g} MHz: the fastest netlist found at {stage} reaches "
        f"{reached_mhz:.1f} MHz\nAsk for a slower clock, or leave it to the search."
    )
