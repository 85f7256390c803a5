"""The probes that give each module's area and power."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Mapping

from aebench.catalog.rtl import Rtl
from aebench.engine.steps import File
from aebench.errors import DesignError
from aebench.job import Job
from aebench.probes.base import Probe
from aebench.probes.modules.assignment import assign_cells
from aebench.probes.modules.picture import pictures
from aebench.probes.power.analysis import GROUP_INSTANCES, INSTANCES, instance_watts
from aebench.probes.power.glitches import sample_power, with_glitches
from aebench.probes.power.zero_delay import workload_power
from aebench.record import CLOCK_TREE, Module
from aebench.rtl.vhdl.entities import find_entities
from aebench.schema import Inert
from aebench.section import Section
from aebench.simulation.verification import Verified
from aebench.targets.asic.implementation import AsicImplementation
from aebench.targets.base import Implementation

CELLS = "modules.tsv"

# OpenSTA adds its totals in single precision.
_TOLERANCE = 2e-3
# A picture is no figure, so its code makes no record stale.
_pictures: Inert[Callable[..., Mapping[str, File]]] = pictures


class Modules(Probe[AsicImplementation]):
    name = "modules"
    takes = AsicImplementation
    tools = ("yosys", "openroad")

    def run(self, verified: Verified, implementation: AsicImplementation) -> Section:
        modules = _modules(verified, implementation)
        workload = workload_power(verified, implementation).result
        power_mw = _by_module(modules, workload.file(INSTANCES))
        rows = _rows(implementation, modules, power_mw, workload.value.power.total_mw)
        table = "".join(f"{cell}\t{module}\n" for cell, module in sorted(modules.items()))
        drawn = _pictures(verified.bench.steps, implementation, modules)
        return Section(metrics={"modules": rows}, files={CELLS: f"cell\tmodule\n{table}", **drawn})


class ModulesWithGlitches(Modules):
    name = "module glitches"

    def applies(self, job: Job, implementation: type[Implementation]) -> bool:
        return job.glitch and super().applies(job, implementation)

    def run(self, verified: Verified, implementation: AsicImplementation) -> Section:
        """Each module gains what it gains in the sample, as the parts of the whole power do."""
        modules = _modules(verified, implementation)
        workload = workload_power(verified, implementation)
        _, sample = sample_power(verified, implementation, workload)
        whole, delayed, (ideal,) = (
            workload.result.value.power,
            sample.value.power,
            sample.value.groups,
        )
        base_mw = _by_module(modules, workload.result.file(INSTANCES))
        delayed_mw, ideal_mw = (
            _by_module(modules, sample.file(name), with_leakage=False)
            for name in (INSTANCES, GROUP_INSTANCES)
        )
        scale = whole.dynamic_mw / ideal.dynamic_mw
        power_mw = {m: mw + scale * (delayed_mw[m] - ideal_mw[m]) for m, mw in base_mw.items()}
        total_mw = with_glitches(whole, ideal, delayed).total_mw
        return Section(metrics={"modules": _rows(implementation, modules, power_mw, total_mw)})


def _modules(verified: Verified, built: AsicImplementation) -> dict[str, str]:
    """By cell."""
    bench = verified.bench
    modules = assign_cells(
        bench.steps,
        bench.elaborated,
        built.cells,
        built.library,
        built.holders,
        built.subject.constraints.clock_port,
    ).value
    names = declared_names(set(modules.values()), bench.design.rtl)
    return {cell: names[module] for cell, module in modules.items()}


def declared_names(modules: set[str], rtl: Rtl) -> dict[str, str]:
    """The conversion of VHDL gives an entity a numbered module for each set of generics."""
    entities = find_entities([source for source in rtl.sources if source.is_vhdl])
    names = {}
    for module in modules:
        converted = re.fullmatch(r"(.+)__\d+", module)
        entity = converted[1] if converted else module.lower() * (module == rtl.top)
        names[module] = entities[entity].name if entity in entities else module
    return names


def _by_module(
    modules: Mapping[str, str], report: File, *, with_leakage: bool = True
) -> dict[str, float]:
    """Milliwatts."""
    watts, sums = instance_watts(report.path.read_text()), defaultdict[str, float](float)
    for cell, module in modules.items():
        internal, switching, leakage = watts[cell]
        sums[module] += 1e3 * (internal + switching + leakage * with_leakage)
    return sums


def _rows(
    built: AsicImplementation,
    modules: Mapping[str, str],
    power_mw: Mapping[str, float],
    total_mw: float,
) -> tuple[Module, ...]:
    """The largest comes first."""
    areas = defaultdict(float, {CLOCK_TREE: 0.0})
    for instance in built.cells.instances:
        areas[modules[instance.name]] += built.library.cells[instance.cell].area_um2
    sum_mw = sum(power_mw.values())
    if not math.isclose(sum_mw, total_mw, rel_tol=_TOLERANCE):
        raise DesignError(f"the cells' power adds up to {sum_mw:g} mW, not to {total_mw:g} mW")
    rows = (
        Module(
            name=name,
            area_um2=round(area_um2, 4),
            power_mw=float(f"{power_mw.get(name, 0) * total_mw / sum_mw:.8g}"),
        )
        for name, area_um2 in areas.items()
    )
    return tuple(sorted(rows, key=lambda row: (-row.area_um2, row.name)))
