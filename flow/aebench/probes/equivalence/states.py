"""The RTL in the state that the map of registers makes from a state of the netlist."""

from collections.abc import Callable, Mapping

from aebench.probes.equivalence.aig import ZERO, Aig, Bit, X
from aebench.probes.equivalence.circuit import Circuit, Functions, PortBit
from aebench.targets.registers import Holder


def rtl_functions(
    rtl: Circuit,
    aig: Aig,
    inputs: Mapping[PortBit, Bit],
    holders: Mapping[str, Holder],
    held: Mapping[str, Bit],
    removed: Callable[[str], Bit],
) -> Functions:
    """`held` is the netlist's state, by flip-flop. `removed` gives a register without a holder."""
    sources = {net: inputs[bit] for bit, net in rtl.inputs.items()}
    for cell, flip_flop in rtl.flip_flops.items():
        if holder := holders.get(cell):
            bit = held[holder.flip_flop] if holder.flip_flop else ZERO
            sources[flip_flop.pins["Q"]] = ~bit if holder.inverted else bit
        else:
            sources[flip_flop.pins["Q"]] = removed(cell)
    return Functions(rtl, aig, lambda net: sources.get(net, X))


def free_state(aig: Aig, holders: Mapping[str, Holder]) -> dict[str, Bit]:
    """An input for each flip-flop that holds a register."""
    names = dict.fromkeys(holder.flip_flop for holder in holders.values())
    return {name: aig.input() for name in names if name}
