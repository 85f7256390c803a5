"""The probe that proves the final netlist equivalent to the elaborated RTL."""

from collections import Counter
from collections.abc import Container, Iterator, Mapping

from aebench.engine.steps import File, step
from aebench.engine.workspace import Workspace
from aebench.errors import DesignError
from aebench.probes.base import Probe
from aebench.probes.equivalence.aig import ONE, X
from aebench.probes.equivalence.circuit import Circuit
from aebench.probes.equivalence.miter import Miter
from aebench.probes.equivalence.removed import fixed_values
from aebench.probes.equivalence.sides import Register, read_cells, read_rtl
from aebench.probes.equivalence.solver import Conflicts, decide
from aebench.section import Section
from aebench.simulation.verification import Verified
from aebench.targets.asic.implementation import AsicImplementation
from aebench.targets.asic.netlist.gates import cell_module
from aebench.targets.registers import Holder, Holders

REGISTERS = "registers.tsv"


class Equivalence(Probe[AsicImplementation]):
    name = "equivalence"
    takes = AsicImplementation
    tools = ("yosys",)

    def run(self, verified: Verified, implementation: AsicImplementation) -> Section:
        bench, timed = verified.bench, implementation.subject
        cells = implementation.library.cells
        used = sorted({instance.cell for instance in implementation.cells.instances})
        proof = prove(
            bench.steps,
            bench.elaborated,
            timed.netlist,
            timed.liberty,
            timed.top,
            implementation.holders,
            Conflicts(),
            "".join(cell_module(n, cells[n]) for n in used if cells[n].kind == "clock gate"),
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
    models: str = "",
) -> None:
    """Raises unless the proof is complete. Gives the map of registers as the file REGISTERS."""
    compare(work, elaborated, top, read_cells(work, netlist, liberty, top, models), hints, bound)


def compare(
    work: Workspace, elaborated: File, top: str, cells: Circuit, hints: Holders, bound: Conflicts
) -> None:
    rtl, registers = read_rtl(work, elaborated, top)
    holders = holders_of(registers, hints, cells.instances())
    fixed = fixed_values(rtl, registers, holders)
    undefined = {cell for cell, value in fixed.items() if value == X}
    holders |= {
        cell: Holder(flip_flop=None, inverted=value == ONE)
        for cell, value in fixed.items()
        if cell not in undefined
    }
    miter = Miter(rtl, registers, cells, holders, undefined)
    rows = sorted(_rows(registers, holders, undefined))
    work.write(REGISTERS, "".join(["register\tflip_flop\tfate\n", *rows]))
    try:
        decide(work, miter.aig, list(miter.claims()), bound)
    except DesignError as error:
        error.files["registers"] = work.folder / REGISTERS
        raise


def holders_of(
    registers: Mapping[str, Register], hints: Holders, stored: Container[str]
) -> dict[str, Holder]:
    """For those of the registers that have one. `stored` names the netlist's flip-flops."""
    found = {cell: _holder(register, hints, stored) for cell, register in registers.items()}
    return {cell: holder for cell, holder in found.items() if holder}


def _holder(register: Register, hints: Holders, stored: Container[str]) -> Holder | None:
    for signal, position in register.aliases:
        for holder in hints.get(signal, [])[position : position + 1]:
            if holder and (holder.flip_flop is None or holder.flip_flop in stored):
                return holder
    return None


def _rows(
    registers: Mapping[str, Register], holders: Mapping[str, Holder], undefined: Container[str]
) -> Iterator[str]:
    sharers = Counter(holder.flip_flop for holder in holders.values())
    for cell, register in registers.items():
        holder = holders.get(cell)
        if holder is None:
            yield f"{register.name}\t\t{'undefined' if cell in undefined else 'unused'}\n"
        elif holder.flip_flop is None:
            yield f"{register.name}\t\tconstant {int(holder.inverted)}\n"
        else:
            fates = ["merged"] * (sharers[holder.flip_flop] > 1) + ["inverted"] * holder.inverted
            yield f"{register.name}\t{holder.flip_flop}\t{', '.join(fates) or 'kept'}\n"
