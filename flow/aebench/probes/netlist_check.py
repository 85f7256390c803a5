"""Checks a netlist as its RTL was checked."""

from aebench.errors import DesignError, Message
from aebench.probes.base import Probe
from aebench.section import Section
from aebench.simulation.examination import examine_netlist
from aebench.simulation.verification import Verified
from aebench.targets.base import Implementation

_DIFFERS = Message("the netlist differs from the RTL")


class NetlistCheck(Probe[Implementation]):
    name = "netlist"

    def run(self, verified: Verified, implementation: Implementation) -> Section:
        simulator = verified.netlist_simulator(implementation.model)
        bench, verdict = verified.bench, verified.verdict
        try:
            cycles = examine_netlist(bench.steps, simulator, bench.suite, verdict.runs).value
        except DesignError as error:
            error.message = Message(f"{_DIFFERS}: {error.message}")
            raise
        if cycles != verdict.cycles:
            raise DesignError(f"{_DIFFERS}: it takes other numbers of cycles")
        operations = sum(run.passed for run in verdict.runs)
        return Section(
            checks={"netlist_vectors": verdict.vectors, "netlist_operations": operations}
        )
