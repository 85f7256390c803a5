"""A mapped netlist as flat logic, for the simulator and the proof."""

from itertools import count
from pathlib import Path

from aebench.engine.steps import File, step
from aebench.engine.workspace import Workspace
from aebench.rtl.yosys import Json, run_yosys
from aebench.targets.fpga.block_rams import modelled
from aebench.targets.fpga.cells import Net, highest_net
from aebench.targets.fpga.families import Family, Lut
from aebench.targets.fpga.mapping import read_module, write_module

FLAT, MODEL = "flat.il", "model.sv"

_WAITING_LATCHES = (
    "dfflegalize -cell $_DLATCH_P_ 01 t:$_DLATCH*",
    "chtype -map $_DLATCH_P_ aebench_latch",
)


@step("Model the netlist", tools=["yosys"])
def model_netlist(
    work: Workspace, netlist: File, top: str, family: Family, race_free: bool = False
) -> None:
    """Gives the files FLAT, in which the flip-flops keep their names, and MODEL.

    `race_free` is for a netlist whose data pass latches that the clock opens.
    """
    module = read_module(netlist)
    cells, nets = module["cells"], count(highest_net(module) + 1)

    def gate(kind: str, **inputs: Net) -> Net:
        net = next(nets)
        pins = {pin: [each] for pin, each in (inputs | {"Y": net}).items()}
        cells[f"$glue${net}"] = {"type": kind, "connections": pins}
        return net

    has_ram = False
    for name, cell in list(cells.items()):
        if lut := family.luts.get(cell["type"]):
            cells[name] = _table(cell, lut)
        elif cell["type"] in family.block_rams:
            cells[name], has_ram = modelled(cell, gate, nets), True
    write_module(work, "cells.json", top, module)
    commands = [
        "read_json cells.json",
        *(f"read_verilog -defer {file}" for file in family.models),
        f"hierarchy -top {top}",
        "proc -norom",
        f"select * {top} %d",
        "opt -fast -nodffe -nosdff -keepdc",
        "techmap",
        "dffunmap",
        "select -clear",
        "flatten -noscopeinfo",
        f"hierarchy -top {top}",
        "opt_clean -purge",
        f"write_rtlil {FLAT}",
        *(_WAITING_LATCHES if race_free else ()),
        "opt_expr",
        "splitnets",
        "opt_clean -purge",
        f"write_verilog -noattr {MODEL}",
    ]
    run_yosys(work, "model", commands)
    (work.folder / "cells.json").unlink()
    ram = Path(__file__).with_name("block_ram.sv").read_text() if has_ram else ""
    latch = Path(__file__).with_name("latch.sv").read_text() if race_free else ""
    work.write(MODEL, work.read(MODEL) + ram + latch)


def _table(cell: Json, lut: Lut) -> Json:
    """Yosys's own LUT is one expression in Verilog, and so compiles far sooner than a model."""
    pins, size = cell["connections"], 2 ** len(lut.inputs)
    return {
        "type": "$lut",
        "parameters": {
            "WIDTH": len(lut.inputs),
            "LUT": cell["parameters"][lut.table].zfill(size)[-size:],
        },
        "connections": {"A": [pins[pin][0] for pin in lut.inputs], "Y": pins[lut.output]},
    }
