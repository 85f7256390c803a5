"""The probe that proves the final netlist equivalent to the elaborated RTL."""

from collections import Counter
from collections.abc import Container, Iterator, Mapping

from aebench.engine.steps import File, step
from aebench.engine.workspace import Workspace
from aebench.probes.base import Probe
from aebench.probes.equivalence.miter import Miter
from aebench.probes.equivalence.sides import Register, read_cells, read_rtl
from aebench.probes.equivalence.solver import Conflicts, decide
from aebench.section import Section
from aebench.simulation.verification import Verified
from aebench.targets.asic.implementation import AsicImplementation
from aebench.targets.asic.registers import Holder, Holders

REGISTERS = "registers.tsv"


class Equivalence(Probe[AsicImplementation]):
    name = "equivalence"
    takes = AsicImplementation
    tools = ("yosys",)

    def run(self, verified: Verified, implementation: AsicImplementation) -> Section:
        bench, timed = verified.bench, implementation.subject
        proof = prove(
            bench.steps,
            bench.elaborated,
            timed.netlist,
            timed.liberty,
            timed.top,
            implementation.holders,
            Conflicts(),
        )
        return Section(checks={"equivalence": "proved"}, files={REGISTERS: proof.file(REGISTERS)})


@step("Prove the netlist", tools=["yosys"])
def prove(
    work: Workspace,
    elaborated: File,
    netlist: File,
    liberty: File,
    top: str,
    hints: Holders,
    bound: Conflicts,
) -> None:
    """Raises unless the proof is complete. Gives the map of registers as the file REGISTERS."""
    rtl, registers = read_rtl(work, elaborated, top)
    cells = read_cells(work, netlist, liberty, top)
    stored = cells.instances()
    holders = {
        cell: holder
        for cell, register in registers.items()
        if (holder := _holder(register, hints, stored))
    }
    miter = Miter(rtl, registers, cells, holders)
    rows = sorted(_rows(registers, holders))
    work.write(REGISTERS, "".join(["register\tflip_flop\tfate\n", *rows]))
    decide(work, miter.aig, list(miter.claims()), bound)


def _holder(register: Register, hints: Holders, stored: Container[str]) -> Holder | None:
    for signal, position in register.aliases:
        for holder in hints.get(signal, [])[position : position + 1]:
            if holder and (holder.flip_flop is None or holder.flip_flop in stored):
                return holder
    return None


def _rows(registers: Mapping[str, Register], holders: Mapping[str, Holder]) -> Iterator[str]:
    sharers = Counter(holder.flip_flop for holder in holders.values())
    for cell, register in registers.items():
        holder = holders.get(cell)
        if holder is None:
            yield f"{register.name}\t\tunused\n"
        elif holder.flip_flop is None:
            yield f"{register.name}\t\tconstant {int(holder.inverted)}\n"
        else:
            fates = ["merged"] * (sharers[holder.flip_flop] > 1) + ["inverted"] * holder.inverted
            yield f"{register.name}\t{holder.flip_flop}\t{', '.join(fates) or 'kept'}\n"
