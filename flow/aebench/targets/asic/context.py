"""What the steps of one job work with."""

import math
from dataclasses import dataclass

from aebench.catalog.rtl import Rtl
from aebench.engine.steps import File, Steps
from aebench.errors import DesignError
from aebench.schema import Inert, Value
from aebench.targets.asic.netlist.library import Library, read_library
from aebench.targets.asic.optimiser.program import Effort, Optimiser
from aebench.targets.asic.pdk import Pdk
from aebench.targets.asic.timing.constraints import Constraints
from aebench.targets.asic.timing.sta import Subject
from aebench.targets.base import ClockError

NETLIST = "netlist.v"


class SynthesisSettings(Value):
    """The table `synthesis` of configs/flow.toml."""

    recipes: dict[str, str]
    trial: Effort
    finish: Effort


@dataclass(frozen=True)
class Context:
    steps: Inert[Steps]
    settings: SynthesisSettings
    pdk: Pdk
    library: Library
    optimiser: Optimiser
    constraints: Constraints
    top: str
    seed: int

    @staticmethod
    def prepare(
        steps: Steps,
        settings: SynthesisSettings,
        pdk: Pdk,
        rtl: Rtl,
        seed: int,
        *,
        both_edges: bool = False,
    ) -> "Context":
        library = read_library(steps, pdk)
        constraints = Constraints(
            clock_port=rtl.clock,
            reset_port=rtl.reset,
            both_edges=both_edges,
            driver=pdk.technology.driver,
            wire_load=library.wire_load,
            output_load=round(library.output_load_pf / library.capacitance_unit_pf, 6),
        )
        optimiser = Optimiser.prepare(steps, pdk, library, both_edges=both_edges)
        return Context(steps, settings, pdk, library, optimiser, constraints, rtl.top, seed)

    def subject(self, netlist: File, spef: File | None = None, corner: str = "typical") -> Subject:
        liberty = self.pdk.liberty[corner]
        return Subject(liberty, self.pdk.lefs, self.constraints, self.top, netlist, spef)


def clock_missed(wanted_ns: float, reached_ns: float, stage: str) -> DesignError:
    reached_mhz = math.floor(10_000 / reached_ns) / 10  # Never more than can be asked for.
    error = ClockError(
        f"cannot meet {1000 / wanted_ns:g} MHz: the fastest netlist found at {stage} reaches "
        f"{reached_mhz:.1f} MHz\nAsk for a slower clock, or leave it to the search."
    )
    error.reached_mhz = 1000 / reached_ns
    return error
