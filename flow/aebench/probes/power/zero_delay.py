"""The power of the whole workload, from a simulation without delays."""

from dataclasses import dataclass

from aebench.engine.steps import Result, step
from aebench.engine.workspace import Workspace
from aebench.probes.base import Probe
from aebench.probes.power.activity import count_activity
from aebench.probes.power.analysis import SAIF, MeasuredPower, measure_power
from aebench.record import COMPARISON_MHZ, Power
from aebench.section import Section
from aebench.simulation.simulator import Simulator
from aebench.simulation.suite import Suite
from aebench.simulation.verification import Verified
from aebench.simulation.verilator import TOOLS
from aebench.targets.asic.implementation import AsicImplementation
from aebench.targets.asic.netlist.gates import GateModel
from aebench.targets.asic.netlist.netlist import Netlist

ACTIVITY = "activity.json"
SAMPLED_CYCLES = 4096  # Drawn from the workload: the most that a simulation with delays replays.


class ZeroDelayPower(Probe[AsicImplementation]):
    name = "power"
    takes = AsicImplementation
    tools = ("openroad",)

    def run(self, verified: Verified, implementation: AsicImplementation) -> Section:
        workload = workload_power(verified, implementation)
        measured = workload.result.value
        return Section(
            metrics=workload.figures(measured.power, measured.interval_mw)
            | {"power_zero_delay_mw": measured.power.total_mw},
            checks={
                "activity": "zero-delay",
                "annotated_pins": measured.annotated_pins,
                "total_pins": measured.total_pins,
                "workload_cycles": measured.cycles,
            },
            files={SAIF: workload.result.file(SAIF)},
        )


@dataclass(frozen=True)
class WorkloadPower:
    result: Result[MeasuredPower]
    counted: Result[int]  # Of `simulate_workload`.
    period_ns: float
    bits_per_cycle: float  # Of long messages.

    def figures(self, power: Power, interval_mw: tuple[float, float]) -> dict[str, object]:
        """All that follows from the workload's power. docs/method.md defines each."""
        clock_mhz, cycles = 1000 / self.period_ns, self.result.value.cycles
        return {
            "power": power,
            "power_mw": power.total_mw,
            "power_interval_mw": interval_mw,
            "power_10mhz_mw": power.dynamic_mw * COMPARISON_MHZ / clock_mhz + power.leakage_mw,
            "mbps_per_mw": self.bits_per_cycle * clock_mhz / power.total_mw,
            "energy_pj_per_bit": power.total_mw * cycles * self.period_ns / self.counted.value,
        }


def workload_power(verified: Verified, built: AsicImplementation) -> WorkloadPower:
    steps, simulator = verified.bench.steps, verified.netlist_simulator(built.model)
    counted = simulate_workload(steps, simulator, verified.bench.suite, built.cells, built.model)
    result = measure_power(steps, built.subject, counted.file(ACTIVITY), built.period_ns)
    return WorkloadPower(result, counted, built.period_ns, verified.bits_per_cycle)


@step("Simulate the power workload", tools=TOOLS)
def simulate_workload(
    work: Workspace, simulator: Simulator, suite: Suite, netlist: Netlist, model: GateModel
) -> int:
    """Writes an Activity, and a sample of the cycles. The value counts the bits of the messages."""
    activity = count_activity(
        work, simulator, netlist, model, suite.power, suite.seed, SAMPLED_CYCLES
    )
    work.write(ACTIVITY, activity.model_dump_json())
    return 8 * sum(len(operation.data) for scene in suite.power for operation in scene.operations)
