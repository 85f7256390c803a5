"""The steps that check a netlist as its RTL was checked, and count its switching activity."""

from collections.abc import Sequence
from dataclasses import dataclass

from aebench.catalog.rtl import as_verilog_2005
from aebench.engine.steps import File, Workspace
from aebench.errors import DesignError
from aebench.probes.power.saif import Activity, Counts
from aebench.simulation.harness import harness
from aebench.simulation.operations import Scene
from aebench.simulation.script import Probe, activity_file
from aebench.simulation.simulator import Simulator
from aebench.simulation.verification import Testbench, Verdict
from aebench.simulation.workload import KEYS, MESSAGE_BYTES, MESSAGES_PER_KEY, power_scenes
from aebench.targets.asic.netlist.gates import GateModel, gate_model
from aebench.targets.asic.netlist.library import Library
from aebench.targets.asic.netlist.netlist import Netlist

# Above so many cycles, a fully optimised build repays its compile time.
_LONG_WORKLOAD_CYCLES = 3_000_000


@dataclass(frozen=True)
class Simulated:
    verdict: Verdict
    activity: File  # An Activity, as JSON.
    message_bits: int
    model: GateModel
    simulator: Simulator


def simulate_netlist(
    bench: Testbench, netlist: Netlist, library: Library, rtl: Verdict
) -> Simulated:
    model = gate_model(netlist, library, bench.hardened.clock)
    top = harness(bench.design.rtl, bench.driver, model.port_size)
    if bench.wrapper:
        top += as_verilog_2005(bench.wrapper.path.read_text())

    def stage(work: Workspace) -> list[str]:
        work.write("gates.sv", model.verilog)
        work.write("harness.sv", top)
        return ["gates.sv", "harness.sv"]

    typical = rtl.cycles.encrypt_per_block * MESSAGE_BYTES / bench.driver.block_bytes
    optimise = typical * KEYS * MESSAGES_PER_KEY > _LONG_WORKLOAD_CYCLES
    simulator = bench.build("Build the gate-level simulator", stage, [model.verilog, top], optimise)
    try:
        verdict = bench.check("Check the netlist", simulator)
    except DesignError as error:
        error.message = f"the netlist differs from the RTL: {error.message}"
        raise
    if verdict.cycles != rtl.cycles:
        raise DesignError("the netlist differs from the RTL: it takes other numbers of cycles")

    def count(work: Workspace) -> int:
        scenes = power_scenes(bench.reference, bench.seed)
        activity = count_activity(work, bench, simulator, netlist, model, scenes)
        work.write("activity.json", activity.model_dump_json())
        return 8 * sum(len(operation.data) for scene in scenes for operation in scene.operations)

    result = bench.steps.run(
        "Simulate the power workload",
        count,
        int,
        inputs=["activity", simulator.program, bench.behaviour(), model.instances],
        code=["simulation", "circuit/saif.py", "catalog/code.py", "catalog/lwc.py"],
    )
    return Simulated(verdict, result.file("activity.json"), result.value, model, simulator)


def count_activity(
    work: Workspace,
    bench: Testbench,
    simulator: Simulator,
    netlist: Netlist,
    model: GateModel,
    scenes: Sequence[Scene],
    states: bool = False,
) -> Activity:
    """With several scenes, each is a group."""
    played = simulator.play(work, scenes, bench.seed, Probe(model.clock_nets, states))
    spans = [span for scene in scenes for span in played[scene.title]]
    totals = [list(map(int, work.read(activity_file(i)).split())) for i in range(len(scenes))]

    def counts(now: list[int], before: list[int]) -> Counts:
        cycles, *rest = (a - b for a, b in zip(now, before, strict=True))
        return Counts(
            cycles=cycles,
            nets={net: (rest[2 * i], rest[2 * i + 1]) for i, net in enumerate(model.nets)},
        )

    nothing = [0] * len(totals[0])
    whole = counts(totals[-1], nothing)
    if whole.cycles != spans[-1].last - spans[0].first + 1:
        raise DesignError(
            f"activity was counted for {whole.cycles} cycles, not for the whole workload"
        )
    return Activity(
        cycles=whole.cycles,
        nets=whole.nets,
        terminals={terminal.name: terminal.net for terminal in netlist.terminals},
        instances=model.instances,
        groups=tuple(map(counts, totals, [nothing, *totals])) if len(scenes) > 1 else (),
    )
