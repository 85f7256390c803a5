"""The FPGA's flows. Each holds the settings that act on it, and leads to the code that does."""

from dataclasses import dataclass, replace

from aebench.engine.steps import File, Steps
from aebench.errors import DesignError
from aebench.record import Resources
from aebench.section import Section
from aebench.simulation.verification import NetlistModel, Verified
from aebench.targets.base import ClockError, Implementation
from aebench.targets.fpga.cells import resources_of
from aebench.targets.fpga.families import Family
from aebench.targets.fpga.mapping import MAPPED, NETLIST, map_to_cells, read_module
from aebench.targets.fpga.model import FLAT, MODEL, model_netlist
from aebench.targets.fpga.routing import REPORT, route
from aebench.targets.fpga.technology import Capacity, Part
from aebench.targets.registers import Holders


@dataclass(frozen=True)
class FpgaImplementation(Implementation):
    family: Family
    resources: Resources
    cells: File  # The netlist as Yosys's JSON.
    flat: File  # As Yosys's own gates.
    holders: Holders  # Where synthesis has put the RTL's registers.


def resources(steps: Steps, elaborated: File, top: str, family: Family) -> Resources:
    mapped = map_to_cells(steps, elaborated, top, family)
    return resources_of(read_module(mapped.file(MAPPED)), family)


@dataclass(frozen=True)
class MapFlow:
    family: Family
    capacity: Capacity

    def run(self, verified: Verified, clock_ns: float | None) -> FpgaImplementation:
        bench, top = verified.bench, verified.bench.hardened.top
        mapped = map_to_cells(bench.steps, bench.elaborated, top, self.family)
        used = resources(bench.steps, bench.elaborated, top, self.family)
        self._check_fit(used)
        model = model_netlist(
            bench.steps, mapped.file(MAPPED), top, self.family, race_free=bool(bench.race_free)
        )
        return FpgaImplementation(
            netlist=mapped.file(NETLIST),
            model=NetlistModel(model.file(MODEL).path.read_text(), port_size=0),
            least_period_ns=None,
            period_ns=None,
            section=Section(
                metrics=dict(used),
                checks={"notes": (*verified.notes, *mapped.value.notes)},
                files={NETLIST: mapped.file(NETLIST)},
            ),
            family=self.family,
            resources=used,
            cells=mapped.file(MAPPED),
            flat=model.file(FLAT),
            holders=mapped.value.holders,
        )

    def _check_fit(self, used: Resources) -> None:
        for name, count, most in (
            ("LUTs", used.luts, self.capacity.luts),
            ("flip-flops", used.flip_flops + used.latches, self.capacity.flip_flops),
            ("block RAMs", used.block_rams, self.capacity.block_rams),
        ):
            if count > most:
                raise DesignError(
                    f"the core does not fit the device: it has {count:,} {name}, of {most:,}.\n"
                    "Copy the technology's file, and name a larger device in it."
                )


@dataclass(frozen=True)
class RouteFlow:
    mapping: MapFlow
    part: Part

    def run(self, verified: Verified, clock_ns: float | None) -> FpgaImplementation:
        mapped, bench = self.mapping.run(verified, clock_ns), verified.bench
        rtl = bench.hardened
        routed = route(bench.steps, mapped.cells, rtl.top, rtl.clock, self.part, bench.suite.seed)
        period_ns = routed.value.period_ns
        if clock_ns and period_ns > clock_ns:
            error = ClockError(
                f"the clock of {1000 / clock_ns:g} MHz is not met: the routed core reaches "
                f"{1000 / period_ns:.1f} MHz"
            )
            error.reached_mhz = 1000 / period_ns
            raise error
        found = Section(
            metrics={"slices": routed.value.slices, "critical_path": routed.value.critical_path},
            files={REPORT: routed.file(REPORT)},
        )
        return replace(
            mapped,
            least_period_ns=period_ns,
            period_ns=clock_ns or period_ns,
            section=mapped.section | found,
        )
