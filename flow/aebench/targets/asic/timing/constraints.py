"""The SDC file, which differs between designs only in its clock."""

from pathlib import Path

from aebench.schema import Value
from aebench.toolchain.tcl import assignments

TCL = Path(__file__).parent / "tcl"


class Constraints(Value):
    clock_port: str
    reset_port: str
    both_edges: bool  # Some paths may start or end at the falling edge.
    driver: str
    output_load: float  # In the library's unit.
    wire_load: str  # The library's default model, if it has one.

    def sdc(self, period_ns: float, io_latency_ns: float | None = None) -> str:
        """With a latency, the netlist has a clock tree."""
        variables = self.model_dump(exclude={"reset_port", "both_edges"}) | {
            "period_ns": period_ns,
            "io_latency_ns": io_latency_ns or 0,
            "has_clock_tree": io_latency_ns is not None,
        }
        return f"{assignments(variables)}\n{(TCL / 'constraints.tcl').read_text()}"
