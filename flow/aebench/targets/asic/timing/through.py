"""Has OpenSTA time the paths through the registers that are marked UNCLOCKED or FORCED.

It drops every path through a latch that no clock opens, and through an asynchronous set or clear.
So a copy of the netlist gives these registers copies of their cells, whose arcs are logic.
"""

import re

from aebench.engine.workspace import Workspace
from aebench.targets.asic.netlist.liberty import Group
from aebench.targets.asic.netlist.netlist import FORCED, UNCLOCKED
from aebench.targets.asic.timing.sta import Subject

_INSTANCE = re.compile(rf"(?m)^(\s*)(\w+)( \w+({UNCLOCKED}|{FORCED}) ?\()")
_LOGIC = "timing_type : combinational;\n"


def through_unclocked(work: Workspace, subject: Subject) -> dict[str, object]:
    """The settings of tcl/load.tcl that change."""
    netlist = subject.netlist.path.read_text()
    cells = sorted({(found[2], found[4]) for found in _INSTANCE.finditer(netlist)})
    if not cells:
        return {}
    work.write("through.v", _INSTANCE.sub(r"\1\2\4\3", netlist))

    def top_level(statement: Group) -> str | None:
        if statement.keyword != "cell":
            return None
        return "".join(_copy(statement, mark) for cell, mark in cells if cell == statement.name)

    root = Group.read(subject.liberty.path)
    work.write("through.lib", _renamed(root.source(top_level), root.name, UNCLOCKED))
    lefs = "\n".join(lef.path.read_text(errors="replace") for lef in subject.lefs)
    macros = (
        _renamed(re.findall(rf"(?s)MACRO {cell}\s.*?END {cell}\s", lefs)[0], cell, mark)
        for cell, mark in cells
    )
    work.write("through.lef", "".join(macros))
    return {
        "netlist": "through.v",
        "libraries": [subject.liberty.path, "through.lib"],
        "lefs": [*(lef.path for lef in subject.lefs), "through.lef"],
    }


def _renamed(text: str, name: str, mark: str) -> str:
    return re.sub(rf"\b{re.escape(name)}\b", name + mark, text)


def _copy(cell: Group, mark: str) -> str:
    is_gate = mark == UNCLOCKED and cell.group("latch") is not None

    def edit(statement: Group) -> str | None:
        keyword = statement.keyword
        if keyword == "timing_type" and statement.value in ("clear", "preset"):
            return _LOGIC
        if keyword in ("clear", "preset"):  # By these, OpenSTA would know the arc again.
            return ""
        if is_gate and keyword in ("latch", "function", "clock"):
            return ""
        if is_gate and keyword == "timing" and statement.text("timing_type").endswith("_edge"):
            return statement.source(_as_logic)
        is_check = keyword == "timing" and any(
            map(statement.group, ("rise_constraint", "fall_constraint"))
        )
        return "" if is_gate and is_check else None

    return _renamed(cell.source(edit), cell.name, mark)


def _as_logic(statement: Group) -> str | None:
    arms = {"timing_type": f"{_LOGIC}timing_sense : non_unate;\n", "timing_sense": ""}
    return arms.get(statement.keyword)
