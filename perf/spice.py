"""Our power against ngspice's, on the same netlists and the same cycles."""

import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from random import Random

from aebench.catalog.design import load_design
from aebench.catalog.rtl import Source
from aebench.engine.steps import File, Steps, steps_folder
from aebench.engine.workspace import Workspace
from aebench.errors import RequestError
from aebench.probes.power.analysis import measure_power
from aebench.probes.power.delayed import Circuit, Delayed, delay_simulator
from aebench.probes.power.glitches import SDF, write_delays
from aebench.probes.power.saif import Activity
from aebench.probes.power.sdf import arc_delays_ns
from aebench.record import DEFAULT_SEED
from aebench.rtl.elaboration import ELABORATED, elaborate
from aebench.targets.asic.context import Context
from aebench.targets.asic.netlist.gates import gate_model
from aebench.targets.asic.netlist.netlist import read_netlist
from aebench.targets.asic.settings import flow_settings
from aebench.targets.asic.synthesis import synthesise
from aebench.targets.asic.target import AsicTarget
from aebench.targets.asic.timing.sta import Subject
from aebench.targets.registry import load_technology, target_for
from aebench.toolchain.tools import toolchain
from perf.figure import Figure
from perf.spice_cells import (
    Bin,
    extracted_netlists,
    library_netlists,
    subcircuits,
    transistor_models,
)
from perf.spice_deck import simulate

LAYERS = (1, 3, 8)
CYCLES = 20
_SLACK = 1.25  # The period over the least, so that the transistors settle in every cycle.
_RTL = Path(__file__).with_name("spice_layers.sv")


@dataclass(frozen=True)
class Comparison:
    """Milliwatts."""

    cells: int
    zero_delay: float
    with_glitches: float
    bare: float  # By ngspice, with the library's netlists.
    extracted: float  # By ngspice, with netlists from the cells' layouts.


def against_spice(out: Path) -> Iterator[Figure]:
    if not shutil.which("ngspice"):
        raise RequestError("the row spice needs ngspice; Debian's package will do.")
    bins, ratios = transistor_models(out / "spice"), []
    for layers in LAYERS:
        with steps_folder() as cache:
            found = compare(Steps(cache, toolchain()), out / f"spice/{layers}", bins, layers)
        ratios.append(found.with_glitches / found.extracted)
        detail = (
            f"{found.cells} cells; mW: {found.zero_delay:.4g} zero-delay, "
            f"{found.with_glitches:.4g} with glitches, {found.extracted:.4g} extracted, "
            f"{found.bare:.4g} bare"
        )
        title = f"S-box layers, {layers}: power over ngspice's"
        yield Figure(title, ratios[-1], least=0.8, most=1.25, detail=detail)
    yield Figure("S-box layers: most of these over least", max(ratios) / min(ratios), most=1.15)


def compare(steps: Steps, folder: Path, bins: list[Bin], layers: int) -> Comparison:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    work = Workspace(folder.resolve(), steps.tools)
    context, subject, circuit = _synthesised(steps, layers)
    period_ns, random = round(_SLACK * circuit.period_ns, 2), Random(DEFAULT_SEED)
    ports = circuit.netlist.ports()
    inputs = [
        {ports["rst_ni"][0].net: 1} | {t.net: random.getrandbits(1) for t in ports["data_i"]}
        for _ in range(CYCLES + 2)
    ]
    names, pdk = {instance.cell for instance in circuit.netlist.instances}, context.pdk
    liberty = subject.liberty.path.read_text()
    bare, extracted = (
        simulate(work, circuit, subcircuits(text, names, bins), liberty, period_ns, inputs)
        for text in (library_netlists(pdk), extracted_netlists(work, pdk, names))
    )
    if bare.states != extracted.states:
        raise work.failure("the two simulations in ngspice give different values", "ngspice.log")
    activity = _replayed(steps, work, subject, circuit, extracted.states)
    ours = measure_power(steps, subject, activity, period_ns).value
    return Comparison(
        cells=len(circuit.netlist.instances),
        zero_delay=ours.groups[0].total_mw,
        with_glitches=ours.power.total_mw,
        bare=bare.power_mw,
        extracted=extracted.power_mw,
    )


def _synthesised(steps: Steps, layers: int) -> tuple[Context, Subject, Circuit]:
    target = target_for(load_technology("sky130hd"))
    assert isinstance(target, AsicTarget)
    own = {
        "top": _RTL.stem,
        "sources": (Source(name=_RTL.name, text=_RTL.read_text()),),
        "parameters": {"Layers": layers},
    }
    rtl = load_design("present-80").rtl.model_copy(update=own)
    context = Context.prepare(steps, flow_settings().synthesis, target.pdk, rtl, DEFAULT_SEED)
    best = synthesise(context, elaborate(steps, rtl).file(ELABORATED), None).best
    netlist, library = read_netlist(steps, best.netlist, rtl.top).value, context.library
    model = gate_model(netlist, library, rtl.clock)
    circuit = Circuit(delay_simulator(steps), netlist, library, model, rtl.clock, best.period_ns, 0)
    return context, context.subject(best.netlist), circuit


def _replayed(
    steps: Steps, work: Workspace, subject: Subject, circuit: Circuit, states: list[dict[int, bool]]
) -> File:
    """The replay is refused unless the transistors gave every net its logical value."""
    model, sample = circuit.model, work.folder / "sample.bin"
    numbers = (sum(state[net] << i for i, net in enumerate(model.nets)) for state in states)
    packed = [number.to_bytes(model.port_size // 8, "little") for number in numbers]
    sample.write_bytes(b"".join(bytes(8) + before + after for before, after in pairwise(packed)))
    delays_ns = arc_delays_ns(write_delays(steps, subject).file(SDF).path.read_text())
    replay = Delayed(work, circuit, delays_ns, {}).replay(sample, 0, len(states) - 1)
    activity = Activity(
        **dict(replay.delayed),
        terminals={terminal.name: terminal.net for terminal in circuit.netlist.terminals},
        instances=model.instances,
        groups=(replay.ideal,),
    )
    work.write("activity.json", activity.model_dump_json())
    return File.at(work.folder / "activity.json")
