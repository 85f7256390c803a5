"""RTL to simulate in the place of a design whose data pass latches that the clock opens.

Verilator takes a latch for logic, and opens it before a flip-flop at the same edge has taken its
old value. So the elaborated design is simulated, with latches that wait as flip-flops do.
"""

from pathlib import Path

from aebench.catalog.rtl import Rtl, Source
from aebench.engine.workspace import Workspace
from aebench.rtl.staging import as_verilog_2005
from aebench.rtl.yosys import run_yosys

RACE_FREE = "race_free.v"


def write_race_free(work: Workspace, rtlil: str) -> None:
    """From the flat top module."""
    work.write("whole.il", rtlil)
    commands = [
        "read_rtlil whole.il",
        "chtype -map $dlatch aebench_latch",
        "techmap t:$lut t:$bwmux",
    ]
    run_yosys(work, "race_free", [*commands, f"write_verilog -noattr {RACE_FREE}"])
    (work.folder / "whole.il").unlink()


def race_free_rtl(rtl: Rtl, verilog: str) -> Rtl:
    sources = (
        Source(name="elaborated.sv", text=as_verilog_2005(verilog)),
        Source(name="latch.sv", text=Path(__file__).with_name("latch.sv").read_text()),
    )
    return rtl.model_copy(update={"sources": sources, "parameters": {}, "tie": None})
