"""Hides the gates that the RTL instantiates from synthesis, where the library has their like.

Elaboration gives each as a `$lut`. One that is left becomes ordinary logic.
"""

from collections.abc import Iterable

from aebench.engine.workspace import Workspace
from aebench.targets.asic.netlist.library import Library

# With a library cell's name after it: a black box with that cell's pins.
HIDDEN = "aebench_gate_"


def hiding_commands(work: Workspace, library: Library, usable: Iterable[str]) -> list[str]:
    smallest: dict[tuple[int, int], str] = {}
    for name in sorted(usable, key=lambda name: (library.cells[name].area_um2, name)):
        cell = library.cells[name]
        if cell.truth is not None and cell.inputs:
            smallest.setdefault((len(cell.inputs), cell.truth), name)
    boxes, arms = [], []
    for (width, truth), name in smallest.items():
        inputs, (output,) = library.cells[name].inputs, library.cells[name].outputs
        ports = [*(f"input {pin}" for pin in inputs), f"output {output}"]
        boxes.append(f"(* blackbox *) module {HIDDEN}{name} ({', '.join(ports)}); endmodule\n")
        pins = [*(f".{pin}(A[{at}])" for at, pin in enumerate(inputs)), f".{output}(Y)"]
        arms.append(
            f"  if (WIDTH == {width} && LUT == {2**width}'d{truth})\n"
            f"    {HIDDEN}{name} _TECHMAP_REPLACE_ ({', '.join(pins)});\n  else"
        )
    work.write("boxes.v", "".join(boxes))
    work.write(
        "gates.v",
        "module \\$lut #(parameter WIDTH = 1, LUT = 0) (input [WIDTH-1:0] A, output Y);\n"
        f"{''.join(arms)} wire _TECHMAP_FAIL_ = 1;\nendmodule\n",
    )
    return ["read_verilog boxes.v", "techmap -map gates.v t:$lut"]
