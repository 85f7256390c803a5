"""Fits the wire values of a technology's table `[layout]` to routed and extracted layouts.

Each design is placed with the present values, and routed without DRC or LVS. A net's length is
that of the Steiner tree from which `place` estimates it, so the values include detours and vias.
Placement depends on them: put them into the file, and run this again until they settle.
"""

import argparse
import re
import sys
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean, linear_regression

from aebench.catalog.design import load_design
from aebench.engine.steps import Steps, step, steps_folder
from aebench.engine.workspace import Workspace
from aebench.errors import AebenchError, DesignError, Message, RequestError
from aebench.record import DEFAULT_SEED
from aebench.schema import Value
from aebench.simulation.verification import Testbench
from aebench.targets.asic.context import Context
from aebench.targets.asic.flows import LayoutFlow
from aebench.targets.asic.layout import routing
from aebench.targets.asic.layout.placement import Aims, place
from aebench.targets.asic.synthesis import synthesise
from aebench.targets.asic.target import AsicTarget
from aebench.targets.asic.timing.paths import TRIAL_PERIOD_NS, measure_timing
from aebench.targets.asic.timing.sta import Subject, run_sta
from aebench.targets.registry import load_technology, target_for
from aebench.toolchain.tools import toolchain
from scripts.fit_metals import fit_metals

_KILOHMS = {"OHM": 1e-3, "KOHM": 1.0}


class Parasitics(Value):
    nets: dict[str, tuple[int, float]]  # The number of sinks, and the wire's pF.
    kilohms: float  # Of all wires.
    clock_slew_ns: float


@dataclass(frozen=True)
class Sample:
    """One layout's wires, as estimated and as extracted."""

    estimated: Parasitics
    extracted: Parasitics
    layout: str = ""  # The routed DEF.


@step("Read the parasitics", tools=["openroad"])
def _read(work: Workspace, subject: Subject) -> Parasitics:
    assert subject.spef
    rows = run_sta(work, subject, Path(__file__).with_name("fit_wires.tcl"), TRIAL_PERIOD_NS)
    return Parasitics(
        nets={name: (int(sinks), float(pf)) for name, sinks, pf in rows["net"]},
        kilohms=total_kilohms(subject.spef.path.read_text()),
        clock_slew_ns=fmean(float(slew) for (slew,) in rows["clock_slew_ns"]),
    )


def total_kilohms(spef: str) -> float:
    ((scale, unit),) = re.findall(r"^\*R_UNIT (\S+) (\w+)", spef, re.MULTILINE)
    resistors = "".join(re.findall(r"^\*RES\n(.*?)^\*END", spef, re.MULTILINE | re.DOTALL))
    values = (float(line.split()[-1]) for line in resistors.splitlines() if line.strip())
    return sum(values) * float(scale) * _KILOHMS[unit]


def fit(samples: list[Sample], pf_per_um: float) -> dict[str, float]:
    """`pf_per_um` is the value with which the wires were estimated.

    The values for a µm make the totals agree. That for a pin, which only guides the optimiser, is
    the sinks' part in a least-squares fit of each net's capacitance to its length and its sinks.
    """
    nets = [
        (estimated_pf / pf_per_um, sinks, sample.extracted.nets[name][1])
        for sample in samples
        for name, (sinks, estimated_pf) in sample.estimated.nets.items()
    ]
    lengths_um, pins, loads_pf = map(list, zip(*nets, strict=True))

    def unexplained(values: list[float]) -> list[float]:
        slope = linear_regression(lengths_um, values, proportional=True).slope
        return [value - slope * length for value, length in zip(values, lengths_um, strict=True)]

    per_pin = linear_regression(unexplained(pins), unexplained(loads_pf), proportional=True).slope
    return {
        "wire_kohm_per_um": sum(sample.extracted.kilohms for sample in samples) / sum(lengths_um),
        "wire_pf_per_um": sum(loads_pf) / sum(lengths_um),
        "wire_pf_per_pin": max(0.0, per_pin),
        "clock_slew_ns": fmean(sample.extracted.clock_slew_ns for sample in samples),
    }


def sample_of(steps: Steps, target: AsicTarget, name: str) -> Sample:
    design, flow = load_design(name), target.flow("place")
    assert isinstance(flow, LayoutFlow)
    bench = Testbench.prepare(steps, design, DEFAULT_SEED)
    settings, edges = flow.synth.settings, bench.both_edges
    common = Context.prepare(
        steps, settings, target.pdk, bench.hardened, DEFAULT_SEED, both_edges=edges
    )
    best, context = synthesise(common, bench.elaborated, None).best, flow.extend(common)
    aims, note = Aims.usual(flow.placement), Message("")
    placed = place(context, best.netlist, best.area_um2, aims, note)
    if routing.routing_errors(routed := routing.route(context, placed, note)):
        raise DesignError(f"{name} does not route at the first try; take another design")
    spef = routing.finish(context, routed, note).views[f"spef:{flow.layout.parasitics['typical']}"]
    subjects = (
        context.subject(placed.layout.views["nl"], placed.parasitics),
        context.subject(routed.views["nl"], spef),
    )
    periods = (measure_timing(steps, subject).value.period_ns for subject in subjects)
    print("# {}: a period of {} ns when placed, and {} ns when routed".format(name, *periods))
    estimated, extracted = (_read(steps, subject).value for subject in subjects)
    return Sample(estimated, extracted, routed.views["def"].path.read_text())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tech", help="a technology's name or file")
    parser.add_argument("designs", nargs="+", metavar="design", help="as for `aebench bench`")
    options = parser.parse_args()
    target = target_for(load_technology(options.tech))
    if not (isinstance(target, AsicTarget) and target.technology.layout):
        raise RequestError(f"{options.tech} has no table [layout] with values to start from.")
    with steps_folder() as cache:
        steps = Steps(cache, toolchain(print))
        samples = [sample_of(steps, target, name) for name in options.designs]
    for key, value in fit(samples, target.technology.layout.wire_pf_per_um).items():
        print(f"{key} = {value:.2g}")
    layouts = [(s.layout, {net: pf for net, (_, pf) in s.extracted.nets.items()}) for s in samples]
    metals = target.technology.layout.routing.metals
    fitted = fit_metals(layouts, list(metals))
    print(f"via_ff = {fitted['via_ff'][0]}")
    for name, metal in metals.items():
        values = f"thickness_um = {metal.thickness_um}, ff_per_um = {fitted[name]}"
        print(f"metals.{name} = {{ {values} }}")


if __name__ == "__main__":
    try:
        main()
    except AebenchError as error:
        sys.exit("\n".join([error.message, *map(str, error.files.values())]))
