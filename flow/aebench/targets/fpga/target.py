"""An FPGA device as a target."""

from collections.abc import Callable

from aebench.engine.fingerprint import data_fingerprint
from aebench.record import Stage
from aebench.simulation.verification import Verified
from aebench.targets.base import Target
from aebench.targets.fpga.families import FAMILIES
from aebench.targets.fpga.flows import FpgaImplementation, MapFlow, RouteFlow
from aebench.targets.fpga.technology import FpgaTechnology
from aebench.toolchain.on_demand import NEXTPNR


class FpgaTarget(Target[FpgaTechnology]):
    technology_type = FpgaTechnology
    implementation_type = FpgaImplementation
    trades_area_for_clock = False

    @property
    def stages(self) -> tuple[Stage, ...]:
        return ("synth", "route") if self.technology.nextpnr else ("synth",)

    @property
    def why_no_later_stage(self) -> str:
        return "" if self.technology.nextpnr else "No open tool places this FPGA."

    def has_clock(self, stage: Stage) -> bool:
        return stage == "route"

    def tools(self, stage: Stage) -> tuple[str, ...]:
        return ("yosys",) if stage == "synth" else ("yosys", NEXTPNR)

    def flow(self, stage: Stage) -> MapFlow | RouteFlow:
        technology = self.technology
        mapping = MapFlow(FAMILIES[technology.family], technology.capacity)
        if stage == "synth":
            return mapping
        assert technology.nextpnr
        return RouteFlow(mapping, technology.nextpnr)

    def implement(
        self, verified: Verified, stage: Stage, clock_ns: float | None
    ) -> FpgaImplementation:
        return self.flow(stage).run(verified, clock_ns)

    def locate(self) -> str:
        return "an FPGA needs no PDK"

    def obtain(self, announce: Callable[[str], None]) -> None:
        """Its cells and delays come with the tools."""

    def library_sha256(self, stage: Stage) -> str:
        return data_fingerprint(self.technology.family)
