"""Power with glitches: cycles drawn from the workload, without delays and again with them."""

import math
from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path

from aebench.engine.steps import File, Result, step
from aebench.engine.workspace import Workspace
from aebench.errors import DesignError, Message
from aebench.job import Job
from aebench.probes.base import Probe
from aebench.probes.power.analysis import (
    INSTANCES,
    MeasuredPower,
    Watts,
    instance_watts,
    measure_power,
)
from aebench.probes.power.delayed import Circuit, Delayed, delay_simulator
from aebench.probes.power.saif import Activity
from aebench.probes.power.sampling import ratio_precision, replay_enough
from aebench.probes.power.sdf import arc_delays_ns
from aebench.probes.power.zero_delay import ACTIVITY, SAMPLED_CYCLES, WorkloadPower, workload_power
from aebench.record import Glitch, Power
from aebench.schema import Value
from aebench.section import Section
from aebench.simulation.script import SAMPLE
from aebench.simulation.verification import Verified
from aebench.targets.asic.implementation import AsicImplementation
from aebench.targets.asic.timing.paths import TRIAL_PERIOD_NS
from aebench.targets.asic.timing.sta import Subject, run_sta
from aebench.targets.base import Implementation

SDF = "delays.sdf"


class Sampled(Value):
    messages: int
    cycles: int
    precision: float


class GlitchPower(Probe[AsicImplementation]):
    name = "glitches"
    takes = AsicImplementation
    tools = ("openroad",)

    def applies(self, job: Job, implementation: type[Implementation]) -> bool:
        return job.glitch and super().applies(job, implementation)

    def run(self, verified: Verified, implementation: AsicImplementation) -> Section:
        workload = workload_power(verified, implementation)
        sampled, result = sample_power(verified, implementation, workload)
        measured = result.value
        delayed, (ideal,) = measured.power, measured.groups
        base = workload.result.value
        power = with_glitches(base.power, ideal, delayed)
        ratio = power.total_mw / base.power.total_mw
        glitch = Glitch(
            power_mw=power.total_mw,
            ratio=ratio,
            precision=sampled.value.precision,
            sample_power_mw=delayed.total_mw,
            sample_zero_delay_mw=ideal.total_mw,
            sample_messages=sampled.value.messages,
            sample_cycles=sampled.value.cycles,
        )
        interval = interval_mw(base, power.total_mw, sampled.value.precision)
        figures = workload.figures(power, interval)
        return Section(metrics=figures | {"glitch": glitch}, checks={"activity": "delays"})


def sample_power(
    verified: Verified, built: AsicImplementation, workload: WorkloadPower
) -> tuple[Result[Sampled], Result[MeasuredPower]]:
    """The power is that with delays, and its one group that without."""
    steps = verified.bench.steps
    sampled = _sample(
        steps,
        Circuit(
            delay_simulator(steps),
            built.cells,
            built.library,
            built.model,
            built.subject.constraints.clock_port,
            built.least_period_ns,
            built.timing.io_latency_ns,
        ),
        sdf=write_delays(steps, built.subject).file(SDF),
        activity=workload.counted.file(ACTIVITY),
        instances=workload.result.file(INSTANCES),
        sample=workload.counted.file(SAMPLE),
    )
    measure = measure_power.titled(Message("Compute power with glitches"))
    return sampled, measure(steps, built.subject, sampled.file(ACTIVITY), built.period_ns)


def with_glitches(workload: Power, ideal: Power, delayed: Power) -> Power:
    """Each part gains what it gains in the sample, scaled to the workload's dynamic power."""
    scale = workload.dynamic_mw / ideal.dynamic_mw
    gains = {part: scale * (mw - getattr(ideal, part)) for part, mw in delayed}
    gains["leakage_mw"] = 0
    return Power(**{part: mw + gains[part] for part, mw in workload})


def interval_mw(workload: MeasuredPower, power_mw: float, precision: float) -> tuple[float, float]:
    """The workload's error and the sample's are independent, so their squares add."""
    low, high = workload.interval_mw
    margin = power_mw * math.hypot((high - low) / (high + low), precision)
    return power_mw - margin, power_mw + margin


@step("Write the delays", tools=["openroad"])
def write_delays(work: Workspace, subject: Subject) -> None:
    run_sta(work, subject, Path(__file__).with_name("delays.tcl"), TRIAL_PERIOD_NS, sdf=SDF)


@step("Simulate a sample with delays")
def _sample(
    work: Workspace, circuit: Circuit, *, sdf: File, activity: File, instances: File, sample: File
) -> Sampled:
    """Writes the sample's Activity with delays, whose one group is that without."""
    workload = Activity.model_validate_json(activity.path.read_bytes())
    weights = toggle_weights(circuit, workload, instance_watts(instances.path.read_text()))
    delayed = Delayed(work, circuit, arc_delays_ns(sdf.path.read_text()), weights)
    replay = replay_enough(delayed, sample.path, min(workload.cycles, SAMPLED_CYCLES))
    counts = dict(replay.delayed) | {"groups": (replay.ideal,)}
    work.write(ACTIVITY, workload.model_copy(update=counts).model_dump_json())
    return Sampled(
        messages=len({cycle.operation for cycle in replay.cycles}),
        cycles=len(replay.cycles),
        precision=ratio_precision(replay.cycles),
    )


def toggle_weights(
    circuit: Circuit, workload: Activity, watts: Mapping[str, Watts]
) -> dict[int, float]:
    """Each net's share of the workload's dynamic power, for each of its toggles.

    These tell the sample's error, and no power. A cell's internal power is spread over the toggles
    of all its pins, and its switching power over those of its outputs.
    """
    weights: dict[int, float] = defaultdict(float)
    for instance in circuit.netlist.instances:
        if instance.name not in watts:
            raise DesignError(f"glitch power is refused: OpenSTA gives none for {instance.name}")
        pins = workload.instances[instance.name]
        outputs = {pin: pins[pin] for pin in circuit.library.cells[instance.cell].outputs}
        for power, charged in zip(watts[instance.name][:2], (pins, outputs), strict=True):
            toggles = sum(workload.nets[net][0] for net in charged.values())
            for net in charged.values() if toggles else ():
                weights[net] += power / toggles
    return weights
