"""Power with glitches: a sample of the workload, simulated without delays and again with them."""

from aebench.engine.steps import Workspace
from aebench.errors import DesignError
from aebench.probes.netlist_check import Simulated, count_activity
from aebench.probes.power.analysis import MeasuredPower, measure_power
from aebench.probes.power.delayed import Delayed
from aebench.probes.power.saif import Activity
from aebench.probes.power.sdf import arc_delays_ns
from aebench.record import Glitch
from aebench.simulation.script import STATES
from aebench.simulation.verification import Testbench
from aebench.simulation.workload import KEYS, MESSAGES_PER_KEY, power_scenes
from aebench.targets.asic.netlist.library import Library
from aebench.targets.asic.netlist.netlist import Netlist
from aebench.targets.asic.timing.paths import Timing, write_delays
from aebench.targets.asic.timing.sta import Subject

# The sample is the first key's load and as many of its messages as take so long, at least one.
SAMPLE_CYCLES = 400


def measure_glitches(
    bench: Testbench,
    netlist: Netlist,
    library: Library,
    simulated: Simulated,
    subject: Subject,
    timing: Timing,
    period_ns: float,
    workload: MeasuredPower,
) -> Glitch:
    steps, model, simulator = bench.steps, simulated.model, simulated.simulator
    fitting = SAMPLE_CYCLES * KEYS * MESSAGES_PER_KEY // workload.cycles
    messages = max(1, min(MESSAGES_PER_KEY, fitting))
    sdf = write_delays(steps, subject)

    def simulate(work: Workspace) -> int:
        first = power_scenes(bench.reference, bench.seed)[0]
        sample = first.model_copy(update={"operations": first.operations[:messages]})
        ideal = count_activity(work, bench, simulator, netlist, model, [sample], True)
        with (work.folder / STATES).open("rb") as file:
            states = [file.read(model.port_size) for _ in range(ideal.cycles + 1)]
        (work.folder / STATES).unlink()
        delays_ns = arc_delays_ns(sdf.path.read_text())
        clock = subject.constraints.clock_port
        delayed = Delayed(
            netlist, library, model, clock, delays_ns, timing.period_ns, timing.io_latency_ns
        )
        work.write("ideal.json", ideal.model_dump_json())
        work.write(
            "delayed.json", with_hazards(ideal, delayed.toggles(work, states)).model_dump_json()
        )
        return ideal.cycles

    sampled = steps.run(
        "Simulate a sample with delays",
        simulate,
        int,
        inputs=[simulator.program, bench.behaviour(), model.instances, sdf, timing, messages],
        code=["simulation", "circuit", "catalog/code.py"],
        tools=["iverilog"],
    )
    ideal_mw, delayed_mw = (
        measure_power(
            steps, subject, sampled.file(f"{kind}.json"), period_ns, f"the {kind} sample's SAIF"
        ).value.power.total_mw
        for kind in ("ideal", "delayed")
    )
    return Glitch(
        power_mw=workload.power.total_mw * delayed_mw / ideal_mw,
        ratio=delayed_mw / ideal_mw,
        sample_power_mw=delayed_mw,
        sample_zero_delay_mw=ideal_mw,
        sample_messages=messages,
        sample_cycles=sampled.value,
    )


def with_hazards(ideal: Activity, toggles: dict[int, int]) -> Activity:
    """A hazard adds a pair of toggles, and is too short to change a net's time at each level."""
    for net, (count, _) in ideal.nets.items():
        if toggles[net] < count or (toggles[net] - count) % 2:
            raise DesignError(
                f"glitch power is refused: a net toggles {toggles[net]} times with delays, "
                f"and {count} times without"
            )
    nets = {net: (toggles[net], high) for net, (_, high) in ideal.nets.items()}
    return ideal.model_copy(update={"nets": nets})
