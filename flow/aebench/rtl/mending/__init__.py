"""Turns what Yosys's front end makes of ordinary RTL into logic that can be measured."""

from aebench.engine.workspace import Workspace
from aebench.errors import Message
from aebench.rtl.mending.arrays import split_arrays
from aebench.rtl.mending.circuit import Circuit
from aebench.rtl.mending.latches import open_latches_to_wires, self_loops_to_latches
from aebench.rtl.mending.powers import multiply_out
from aebench.rtl.mending.wiring import drive_floating_nets, ground_undriven_nets, wiring_fault
from aebench.rtl.yosys import Json, findings_in, run_yosys


def mend(work: Workspace, circuit: Circuit, file: str) -> tuple[Json, list[Message]]:
    """Changes the RTLIL `file`, which holds the flat `circuit`. Gives its new module, and notes."""
    split_arrays(circuit)
    notes = drive_floating_nets(circuit)
    self_loops_to_latches(circuit)
    multiply_out(circuit)
    open_latches_to_wires(work, circuit)
    notes += ground_undriven_nets(circuit)
    if circuit.is_changed:
        circuit = circuit.saved(work, file)
    run_yosys(work, "check", [f"read_rtlil {file}", "check"])
    if fault := wiring_fault(findings_in(work.read("check.log")), circuit):
        raise work.failure(fault, "check.log")
    return circuit.module, notes
