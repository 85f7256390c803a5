"""Puts a routed run's views into a parent, with nothing but OpenROAD."""

import re

from aebench.toolchain.tcl import assignments
from support import FIXTURES, run_tool

_PROCESSES = {
    "sky130hd": {
        "site": "unithd",
        "layers": [f"met{number}" for number in range(1, 6)],
        "power": "VPWR",
        "ground": "VGND",
    },
    "gf180mcu": {
        "site": "GF018hv5v_mcu_sc7",
        "layers": [f"Metal{number}" for number in range(1, 6)],
        "power": "VDD",
        "ground": "VSS",
    },
}


def _openroad(script, folder, **settings):
    (folder / "settings.tcl").write_text(assignments(settings))
    log = run_tool(["openroad", FIXTURES / "macro" / script], folder)
    assert not re.search(r"(?i)warning.*layout\.l", log)
    return log


def _ports(files):
    text = (files / "netlist.v").read_text()
    ports = re.findall(r"^ *((?:in|out)put (?:\[.*\] )?(\w+));", text, re.MULTILINE)
    return re.search(r"module (\w+)", text)[1], ports


def _parent(pdk, files, folder):
    """One with the core's own ports."""
    top, ports = _ports(files)
    names = [name for _, name in ports]
    (folder / "parent.v").write_text(
        f"module parent ({', '.join(names)});\n"
        + "".join(f"{declaration};\n" for declaration, _ in ports)
        + f"{top} core ({', '.join(f'.{name}({name})' for name in names)});\nendmodule\n"
    )
    return {
        "libraries": [pdk.liberty["typical"].path, files / "layout.lib"],
        "lefs": [*(lef.path for lef in pdk.lefs), files / "layout.lef"],
        "sdc": files / "constraints.sdc",
    }


def port_slacks(pdk, files, folder, *, as_macro, changes=""):
    """By port and check; and the log."""
    settings = _parent(pdk, files, folder) | {"netlist": "parent.v", "top": "parent", "spef": ""}
    if not as_macro:
        settings["libraries"].pop()
        settings["lefs"].pop()
        settings |= {
            "netlist": files / "netlist.v",
            "top": _ports(files)[0],
            "spef": files / "parasitics.spef",
        }
    log = _openroad("slacks.tcl", folder, changes=changes, **settings)
    rows = re.findall(r"^slack (\S+) (\w+) (\S+)$", log, re.MULTILINE)
    return {(port, check): float(slack) for port, check, slack in rows}, log


def lay_out_parent(pdk, files, folder):
    """Its routing violations and its set-up slack. A supply that misses the macro raises."""
    side_um = float(re.search(r"SIZE (\S+) BY", (files / "layout.lef").read_text())[1])
    settings = _parent(pdk, files, folder) | _PROCESSES[pdk.technology.name]
    log = _openroad(
        "parent.tcl", folder, macro_um=side_um, buffer=pdk.technology.driver, **settings
    )
    return [float(re.search(rf"(?m)^{name} (\S+)$", log)[1]) for name in ("violations", "slack")]
