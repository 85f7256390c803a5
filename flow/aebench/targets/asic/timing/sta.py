"""Runs OpenSTA, inside OpenROAD, on one netlist."""

from dataclasses import dataclass

from aebench.engine.steps import File, Workspace
from aebench.targets.asic.pdk import Pdk
from aebench.targets.asic.timing.constraints import TCL, Constraints
from aebench.toolchain.tcl import assignments

LOG = "sta.log"


@dataclass(frozen=True)
class Subject:
    """A netlist and its surroundings. With parasitics it has a clock tree; without, wire loads."""

    pdk: Pdk
    constraints: Constraints
    top: str
    netlist: File
    spef: File | None = None
    corner: str = "typical"

    @property
    def identity(self) -> list[object]:
        liberty = self.pdk.liberty[self.corner]
        return [liberty, self.pdk.lefs, self.constraints, self.top, self.netlist, self.spef]


def run_sta(
    work: Workspace, subject: Subject, script: str, period_ns: float, **variables: object
) -> dict[str, list[list[str]]]:
    """The rows that `script` emitted, by their first word."""
    settings = {
        "lefs": [lef.path for lef in subject.pdk.lefs],
        "liberty": subject.pdk.liberty[subject.corner].path,
        "netlist": subject.netlist.path,
        "spef": subject.spef.path if subject.spef else "",
        "top": subject.top,
        "script": TCL / script,
    }
    work.write("settings.tcl", assignments(settings | variables))
    work.write("constraints.sdc", subject.constraints.sdc(period_ns, 0 if subject.spef else None))
    work.run(["openroad", "-no_init", "-no_splash", "-exit", TCL / "load.tcl"], LOG)
    rows: dict[str, list[list[str]]] = {}
    for line in work.read("results.tsv").splitlines():
        name, *words = line.split("\t")
        rows.setdefault(name, []).append(words)
    return rows
