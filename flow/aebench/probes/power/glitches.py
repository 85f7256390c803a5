"""Power with glitches: a sample of the workload, simulated without delays and again with them."""

from pathlib import Path

from aebench.engine.steps import step
from aebench.engine.workspace import Workspace
from aebench.errors import DesignError, Message
from aebench.job import Job
from aebench.probes.base import Probe
from aebench.probes.power.activity import count_activity
from aebench.probes.power.analysis import measure_power
from aebench.probes.power.delayed import Delayed
from aebench.probes.power.saif import Activity
from aebench.probes.power.sdf import arc_delays_ns
from aebench.probes.power.zero_delay import workload_power
from aebench.record import Glitch, Power
from aebench.section import Section
from aebench.simulation.script import STATES
from aebench.simulation.simulator import Simulator
from aebench.simulation.suite import Suite
from aebench.simulation.verification import Verified
from aebench.simulation.verilator import TOOLS
from aebench.simulation.workload import KEYS, MESSAGES_PER_KEY
from aebench.targets.asic.implementation import AsicImplementation
from aebench.targets.asic.timing.paths import TRIAL_PERIOD_NS
from aebench.targets.asic.timing.sta import Subject, run_sta
from aebench.targets.base import Implementation

# The sample is the first key's load and as many of its messages as take so long, at least one.
SAMPLE_CYCLES = 400
SDF = "delays.sdf"


class GlitchPower(Probe[AsicImplementation]):
    name = "glitches"
    takes = AsicImplementation
    tools = ("openroad", "iverilog")

    def applies(self, job: Job, implementation: type[Implementation]) -> bool:
        return job.glitch and super().applies(job, implementation)

    def run(self, verified: Verified, implementation: AsicImplementation) -> Section:
        built, steps = implementation, verified.bench.steps
        whole = workload_power(verified, built)
        workload = whole.result.value
        fitting = SAMPLE_CYCLES * KEYS * MESSAGES_PER_KEY // workload.cycles
        messages = max(1, min(MESSAGES_PER_KEY, fitting))
        delayed = Delayed(
            built.cells,
            built.library,
            built.model,
            built.subject.constraints.clock_port,
            arc_delays_ns(write_delays(steps, built.subject).file(SDF).path.read_text()),
            built.least_period_ns,
            built.timing.io_latency_ns,
        )
        simulator = verified.netlist_simulator(built.model)
        sampled = _sample(steps, simulator, verified.bench.suite, delayed, messages)
        ideal, real = (
            measure_power.titled(Message(f"Compute power from the {kind} sample's SAIF"))(
                steps, built.subject, sampled.file(f"{kind}.json"), built.period_ns
            ).value.power
            for kind in ("ideal", "delayed")
        )
        ideal_mw, delayed_mw = ideal.total_mw, real.total_mw
        ratio = delayed_mw / ideal_mw
        scale = workload.power.total_mw / ideal_mw
        power = Power(
            **{k: v + scale * (getattr(real, k) - getattr(ideal, k)) for k, v in workload.power}
        )
        ends = workload.interval_mw
        glitch = Glitch(
            power_mw=workload.power.total_mw * delayed_mw / ideal_mw,
            ratio=delayed_mw / ideal_mw,
            sample_power_mw=delayed_mw,
            sample_zero_delay_mw=ideal_mw,
            sample_messages=messages,
            sample_cycles=sampled.value,
        )
        figures = whole.figures(power, ends and (ratio * ends[0], ratio * ends[1]))
        return Section(metrics=figures | {"glitch": glitch}, checks={"activity": "delays"})


@step("Write the delays", tools=["openroad"])
def write_delays(work: Workspace, subject: Subject) -> None:
    run_sta(work, subject, Path(__file__).with_name("delays.tcl"), TRIAL_PERIOD_NS, sdf=SDF)


@step("Simulate a sample with delays", tools=[*TOOLS, "iverilog"])
def _sample(
    work: Workspace, simulator: Simulator, suite: Suite, delayed: Delayed, messages: int
) -> int:
    first, model = suite.power[0], delayed.model
    sample = first.model_copy(update={"operations": first.operations[:messages]})
    ideal = count_activity(work, simulator, delayed.netlist, model, [sample], suite.seed, True)
    with (work.folder / STATES).open("rb") as file:
        states = [file.read(model.port_size) for _ in range(ideal.cycles + 1)]
    (work.folder / STATES).unlink()
    work.write("ideal.json", ideal.model_dump_json())
    work.write("delayed.json", with_hazards(ideal, delayed.toggles(work, states)).model_dump_json())
    return ideal.cycles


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
