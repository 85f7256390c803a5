"""The probe that proves an FPGA's netlist equivalent to the elaborated RTL."""

from aebench.engine.steps import File, step
from aebench.engine.workspace import Workspace
from aebench.probes.base import Probe
from aebench.probes.equivalence.proof import REGISTERS, compare
from aebench.probes.equivalence.sides import read_flat
from aebench.probes.equivalence.solver import Conflicts
from aebench.section import Section
from aebench.simulation.verification import Verified
from aebench.targets.fpga.flows import FpgaImplementation
from aebench.targets.registers import Holders


class FpgaEquivalence(Probe[FpgaImplementation]):
    name = "fpga-equivalence"
    takes = FpgaImplementation
    tools = ("yosys",)

    def run(self, verified: Verified, implementation: FpgaImplementation) -> Section:
        # A block RAM has taken in registers of the RTL, so the two sides' states do not match.
        if implementation.resources.block_rams:
            return Section(checks={"equivalence": "simulated"})
        bench = verified.bench
        sides = bench.elaborated, implementation.flat, bench.hardened.top
        proof = prove_flat(bench.steps, *sides, implementation.holders, Conflicts())
        return Section(checks={"equivalence": "proved"}, files={REGISTERS: proof.file(REGISTERS)})


@step("Prove the netlist", tools=["yosys"])
def prove_flat(
    work: Workspace, elaborated: File, netlist: File, top: str, hints: Holders, bound: Conflicts
) -> None:
    compare(work, elaborated, top, read_flat(work, netlist), hints, bound)
