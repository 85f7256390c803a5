"""The probes of a core whose firmware calls an accelerator: its share, and what it gains."""

from aebench.catalog.design import Design
from aebench.engine.steps import step
from aebench.engine.workspace import Workspace
from aebench.errors import DesignError, Message
from aebench.job import Job
from aebench.probes.base import Probe
from aebench.record import Cycles
from aebench.rtl.elaboration import ELABORATED, elaborate
from aebench.section import Section
from aebench.simulation.cycles import read_cycles
from aebench.simulation.simulator import Simulator
from aebench.simulation.suite import Suite
from aebench.simulation.verification import Testbench, Verified
from aebench.simulation.verilator import TOOLS
from aebench.targets.base import Implementation
from aebench.targets.fpga.flows import FpgaImplementation, resources

_WITHOUT_ACCELERATOR = "#define SOFTWARE_ONLY\n"


class Accelerator(Probe[FpgaImplementation]):
    """Maps the accelerator alone, since the whole is mapped flat."""

    name = "accelerator"
    takes = FpgaImplementation

    def applies(self, job: Job, implementation: type[Implementation]) -> bool:
        return bool(job.design.rtl.accelerator) and super().applies(job, implementation)

    def run(self, verified: Verified, implementation: FpgaImplementation) -> Section:
        bench, module = verified.bench, str(verified.bench.rtl.accelerator)
        try:
            alone = elaborate(bench.steps, bench.written.model_copy(update={"harden": module}))
        except DesignError as error:
            error.message = Message(error.message.replace("`harden`", "`accelerator`"))
            raise
        used = resources(bench.steps, alone.file(ELABORATED), module, implementation.family)
        return Section(metrics={"accelerator": used})


class SoftwareBaseline(Probe[Implementation]):
    """The same RTL, with firmware that does without the accelerator."""

    name = "software"

    def applies(self, job: Job, implementation: type[Implementation]) -> bool:
        return bool(job.design.rtl.accelerator)

    def run(self, verified: Verified, implementation: Implementation) -> Section:
        steps, design = verified.bench.steps, without_accelerator(verified.bench.design)
        try:
            bench = Testbench.prepare(steps, design, verified.bench.suite.seed)
            cycles = _time_software(steps, bench.rtl_simulator(), bench.suite).value
        except DesignError as error:
            error.message = Message(f"with SOFTWARE_ONLY defined, {error.message}")
            raise
        return Section(metrics={"software_cycles": cycles})


def without_accelerator(design: Design) -> Design:
    firmware = {
        name: f"{_WITHOUT_ACCELERATOR}#line 1\n{text}" if name.endswith(".c") else text
        for name, text in (design.rtl.firmware or {}).items()
    }
    rtl = design.rtl.model_copy(update={"firmware": firmware})
    return design.model_copy(update={"rtl": rtl, "workloads": {}})


@step("Time the software alone", tools=TOOLS)
def _time_software(work: Workspace, simulator: Simulator, suite: Suite) -> Cycles:
    """The known answers and every timed result must be right. The other tests would take long."""
    simulator.play(work, suite.checks[:1], suite.seed)
    spans = simulator.play(work, suite.timings, suite.seed)
    return read_cycles(spans, suite.reference.bare, simulator.driver, {})
