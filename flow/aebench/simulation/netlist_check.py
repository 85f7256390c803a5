"""The steps that check a netlist as its RTL was checked, and count its switching activity."""

from dataclasses import dataclass

from aebench.circuit.library import Library
from aebench.circuit.netlist import Netlist
from aebench.circuit.saif import Activity
from aebench.errors import DesignError
from aebench.simulation.gates import GateModel, gate_model
from aebench.simulation.harness import harness
from aebench.simulation.script import Probe, activity_file
from aebench.simulation.simulator import Simulator
from aebench.simulation.verification import Testbench, Verdict
from aebench.simulation.workload import KEYS, MESSAGE_BYTES, MESSAGES_PER_KEY, power_scenes
from aebench.steps import File, Workspace

# Above so many cycles, a fully optimised build repays its compile time.
_LONG_WORKLOAD_CYCLES = 3_000_000


@dataclass(frozen=True)
class Simulated:
    verdict: Verdict
    activity: File  # An Activity, as JSON.
    message_bits: int


def simulate_netlist(
    bench: Testbench, netlist: Netlist, library: Library, rtl: Verdict
) -> Simulated:
    model = gate_model(netlist, library, bench.design.rtl.clock)
    top = harness(bench.design.rtl, bench.driver, model.port_size)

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

    result = bench.steps.run(
        "Simulate the power workload",
        lambda work: _count_activity(work, bench, simulator, netlist, model),
        int,
        inputs=["activity", simulator.program, bench.behaviour(), model.instances],
        code=["simulation", "circuit/saif.py", "catalog/code.py"],
    )
    return Simulated(verdict, result.file("activity.json"), result.value)


def _count_activity(
    work: Workspace, bench: Testbench, simulator: Simulator, netlist: Netlist, model: GateModel
) -> int:
    """Returns the number of message bits in the workload."""
    scenes = power_scenes(bench.reference, bench.seed)
    played = simulator.play(work, scenes, bench.seed, Probe(model.clock_nets))
    spans = [span for scene in scenes for span in played[scene.title]]
    cycles, *counts = map(int, work.read(activity_file(len(scenes) - 1)).split())
    if cycles != spans[-1].last - spans[0].first + 1:
        raise DesignError(f"activity was counted for {cycles} cycles, not for the whole workload")
    activity = Activity(
        cycles=cycles,
        nets={net: (counts[2 * i], counts[2 * i + 1]) for i, net in enumerate(model.nets)},
        terminals={terminal.name: terminal.net for terminal in netlist.terminals},
        instances=model.instances,
    )
    work.write("activity.json", activity.model_dump_json())
    return 8 * sum(len(operation.data) for scene in scenes for operation in scene.operations)
