"""Has OpenSTA time the paths through the registers that are marked UNCLOCKED.

It drops every path through a latch that no clock opens, and through an asynchronous set or clear.
So a copy of the netlist gives these registers copies of their cells, whose arcs are logic.
"""

import re

from aebench.engine.workspace import Workspace
from aebench.targets.asic.netlist.liberty import Group
from aebench.targets.asic.netlist.netlist import UNCLOCKED
from aebench.targets.asic.timing.sta import Subject

_INSTANCE = re.compile(rf"(?m)^(\s*)(\w+)( \w+{UNCLOCKED} ?\()")
_LOGIC = "timing_type : combinational;\n"


def through_unclocked(work: Workspace, subject: Subject) -> dict[str, object]:
    """The settings of tcl/load.tcl that change."""
    netlist = subject.netlist.path.read_text()
    cells = sorted({found[2] for found in _INSTANCE.finditer(netlist)})
    if not cells:
        return {}
    work.write("through.v", _INSTANCE.sub(rf"\1\2{UNCLOCKED}\3", netlist))

    def top_level(statement: Group) -> str | None:
        if statement.keyword != "cell":
            return None
        return _copy(statement) if statement.name in cells else ""

    root = Group.read(subject.liberty.path)
    work.write("through.lib", _renamed(root.source(top_level), root.name))
    lefs = "\n".join(lef.path.read_text(errors="replace") for lef in subject.lefs)
    macros = (re.findall(rf"(?s)MACRO {cell}\s.*?END {cell}\s", lefs)[0] for cell in cells)
    work.write("through.lef", "".join(map(_renamed, macros, cells)))
    return {
        "netlist": "through.v",
        "libraries": [subject.liberty.path, "through.lib"],
        "lefs": [*(lef.path for lef in subject.lefs), "through.lef"],
    }


def _renamed(text: str, name: str) -> str:
    return re.sub(rf"\b{re.escape(name)}\b", name + UNCLOCKED, text)


def _copy(cell: Group) -> str:
    is_latch = cell.group("latch") is not None

    def edit(statement: Group) -> str | None:
        keyword = statement.keyword
        if keyword == "timing_type" and statement.value in ("clear", "preset"):
            return _LOGIC
        if is_latch and keyword in ("latch", "function", "clock"):
            return ""
        if is_latch and keyword == "timing" and statement.text("timing_type").endswith("_edge"):
            return statement.source(_as_logic)
        is_check = keyword == "timing" and any(
            map(statement.group, ("rise_constraint", "fall_constraint"))
        )
        return "" if is_latch and is_check else None

    return _renamed(cell.source(edit), cell.name)


def _as_logic(statement: Group) -> str | None:
    arms = {"timing_type": f"{_LOGIC}timing_sense : non_unate;\n", "timing_sense": ""}
    return arms.get(statement.keyword)
