"""What the RTL itself says of the registers for which the netlist has no flip-flop."""

from collections.abc import Mapping

from aebench.probes.equivalence.aig import ONE, TRUE, ZERO, Aig, Bit, X
from aebench.probes.equivalence.circuit import Circuit, Controls, Functions
from aebench.probes.equivalence.sides import Register
from aebench.probes.equivalence.states import free_state, rtl_functions
from aebench.targets.registers import Holder


def fixed_values(
    rtl: Circuit, registers: Mapping[str, Register], holders: Mapping[str, Holder]
) -> dict[str, Bit]:
    """ZERO or ONE for those that can take no other value, and X for those that never get one.

    Each starts at its initial value, and is given up once it can change. So what is left holds by
    induction, if the holders do.
    """
    values = {cell: each.initial_bit for cell, each in registers.items() if cell not in holders}
    while True:
        functions = _functions(rtl, holders, values)
        later = {
            cell: joined
            for cell, value in values.items()
            if (joined := _joined(value, functions.controls(rtl.flip_flops[cell])))
        }
        if later == values:
            return values
        values = later


def _functions(rtl: Circuit, holders: Mapping[str, Holder], values: Mapping[str, Bit]) -> Functions:
    aig = Aig()
    inputs, held = {bit: aig.input() for bit in rtl.inputs}, free_state(aig, holders)
    return rtl_functions(
        rtl, aig, inputs, holders, held, lambda cell: values.get(cell) or aig.input()
    )


def _joined(value: Bit, controls: Controls) -> Bit | None:
    taken = {Bit(bit.value) for bit in (value, controls.data) if bit.unknown != TRUE}
    taken |= {bit for bit, pin in ((ONE, controls.set), (ZERO, controls.clear)) if pin != ZERO}
    if not taken:
        return X
    return taken.pop() if taken in ({ZERO}, {ONE}) else None
