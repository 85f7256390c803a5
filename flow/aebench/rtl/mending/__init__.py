"""Turns what Yosys's front end makes of ordinary RTL into logic that can be measured."""

import re

from aebench.catalog.rtl import Rtl
from aebench.engine.workspace import Workspace
from aebench.errors import Message
from aebench.rtl.mending.circuit import Circuit
from aebench.rtl.mending.latches import open_latches_to_wires, self_loops_to_latches
from aebench.rtl.mending.powers import multiply_out
from aebench.rtl.mending.wiring import drive_floating_nets, ground_undriven_nets, wiring_fault
from aebench.rtl.staging import unstage

_TO_MEND = re.compile(r"""cell \$(dlatch|tribuf|pow) |\d'[01xz]*z""")


def mend(work: Workspace, rtl: Rtl, file: str, top: str, findings: str) -> list[Message] | None:
    """Changes the flat module in the RTLIL `file`, of which Yosys's `check` said `findings`.

    Gives notes for the designer, or None if there was nothing to mend.
    """
    if "Warning: " not in findings and not _TO_MEND.search(work.read(file)):
        return None
    circuit = Circuit.read(work, file, top)
    notes = drive_floating_nets(circuit)
    if "found logic loop" in findings:
        self_loops_to_latches(circuit)
    multiply_out(circuit)
    open_latches_to_wires(work, circuit)
    notes += ground_undriven_nets(circuit)
    if fault := wiring_fault(circuit.write(work, file), circuit):
        raise work.failure(unstage(rtl, fault), "mended.log")
    return notes
