"""Checks a netlist as its RTL was checked."""

from aebench.errors import DesignError, Message
from aebench.probes.base import Probe
from aebench.section import Section
from aebench.simulation.verification import Verified
from aebench.targets.base import Implementation

_DIFFERS = Message("the netlist differs from the RTL")


class NetlistCheck(Probe[Implementation]):
    name = "netlist"

    def run(self, verified: Verified, implementation: Implementation) -> Section:
        simulator = verified.netlist_simulator(implementation.model)
        try:
            verdict = verified.bench.check(Message("Check the netlist"), simulator)
        except DesignError as error:
            error.message = Message(f"{_DIFFERS}: {error.message}")
            raise
        if verdict.cycles != verified.verdict.cycles:
            raise DesignError(f"{_DIFFERS}: it takes other numbers of cycles")
        operations = sum(verdict.operations.values())
        return Section(
            checks={"netlist_vectors": verdict.vectors, "netlist_operations": operations}
        )
