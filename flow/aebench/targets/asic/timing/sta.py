"""Runs OpenSTA, inside OpenROAD, on one netlist."""

from dataclasses import dataclass
from pathlib import Path

from aebench.engine.steps import File
from aebench.engine.workspace import Workspace
from aebench.targets.asic.timing.constraints import TCL, Constraints
from aebench.toolchain.tcl import assignments

LOG = "sta.log"


@dataclass(frozen=True)
class Subject:
    """A netlist and its surroundings. With parasitics it has a clock tree; without, wire loads."""

    liberty: File
    lefs: tuple[File, ...]
    constraints: Constraints
    top: str
    netlist: File
    spef: File | None = None


def run_sta(
    work: Workspace, subject: Subject, script: Path, period_ns: float, **variables: object
) -> dict[str, list[list[str]]]:
    """The rows that `script` emitted, by their first word."""
    settings = {
        "lefs": [lef.path for lef in subject.lefs],
        "libraries": [subject.liberty.path],
        "netlist": subject.netlist.path,
        "spef": subject.spef.path if subject.spef else "",
        "top": subject.top,
        "script": script,
    }
    work.write("settings.tcl", assignments(settings | variables))
    work.write("constraints.sdc", subject.constraints.sdc(period_ns, 0 if subject.spef else None))
    work.run(["openroad", "-no_init", "-no_splash", "-exit", TCL / "load.tcl"], LOG)
    rows: dict[str, list[list[str]]] = {}
    for line in work.read("results.tsv").splitlines():
        name, *words = line.split("\t")
        rows.setdefault(name, []).append(words)
    return rows
