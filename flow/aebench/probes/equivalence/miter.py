"""The conditions under which a netlist follows its RTL, from any state and for any input.

The map of registers makes a state of the RTL from each state of the netlist. If the outputs agree
in all such pairs of states, and a clock edge or a reset leads to such a pair again, then by
induction the netlist does what the RTL does. That holds whatever the map is, so it needs no trust.
"""

from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass, replace

from aebench.errors import DesignError, Message
from aebench.probes.equivalence.aig import TRUE, ZERO, Aig, Bit, X
from aebench.probes.equivalence.circuit import Circuit, Controls, Functions
from aebench.probes.equivalence.sides import Register
from aebench.probes.equivalence.states import rtl_functions
from aebench.targets.registers import Holder


@dataclass(frozen=True)
class Claim:
    subject: Message
    violated: int  # A literal that must never hold.


class Miter:
    """Registers go by the RTL's cells. One without a holder was removed, and may be undefined."""

    def __init__(
        self,
        rtl: Circuit,
        registers: Mapping[str, Register],
        netlist: Circuit,
        holders: Mapping[str, Holder],
        undefined: Container[str],
    ) -> None:
        if (rtl.inputs.keys(), rtl.outputs.keys()) != (
            netlist.inputs.keys(),
            netlist.outputs.keys(),
        ):
            raise DesignError("the netlist has other ports than the RTL")
        self.aig = aig = Aig()
        self._rtl, self._registers, self._netlist, self._holders = rtl, registers, netlist, holders
        self._instances = netlist.instances()
        held = {name: aig.input() for name in self._instances}
        state = {
            flip_flop.pins["Q"]: held[name]
            for name, flip_flops in self._instances.items()
            for flip_flop in flip_flops
        }
        # A net that nothing drives may have any value, like an input.
        self._built = Functions(netlist, aig, lambda net: state.get(net) or aig.input())
        inputs = {bit: self._built[netlist.inputs[bit]] for bit in rtl.inputs}

        def removed(cell: str) -> Bit:
            """With any value, so the proof fails if a removed register has an effect."""
            return X if cell in undefined else aig.input()

        self._meant = rtl_functions(rtl, aig, inputs, holders, held, removed)

    def claims(self) -> Iterator[Claim]:
        for cell, holder in self._holders.items():
            yield from self._register_claims(cell, holder)
        for bit, net in self._rtl.outputs.items():
            differs = self._differs(self._meant[net], self._built[self._netlist.outputs[bit]])
            yield Claim(Message(f"the output {net}"), differs)

    def _register_claims(self, cell: str, holder: Holder) -> Iterator[Claim]:
        name = self._registers[cell].name
        meant = self._meant.controls(self._rtl.flip_flops[cell])
        if holder.inverted:
            meant = ~meant
        if holder.flip_flop:
            for flip_flop in self._instances[holder.flip_flop]:
                yield from self._alike(name, meant, self._built.controls(flip_flop))
        else:
            if self._registers[cell].initial not in (None, holder.inverted):
                yield Claim(Message(f"the initial value of the register {name}"), TRUE)
            yield from self._alike(name, meant, replace(meant, data=ZERO, set=ZERO))

    def _alike(self, name: str, meant: Controls, built: Controls) -> Iterator[Claim]:
        aig = self.aig
        yield Claim(
            Message(f"the clock of the register {name}"), self._differs(meant.clock, built.clock)
        )
        yield Claim(
            Message(f"the {'reset of the register' if meant.clock != ZERO else 'latch'} {name}"),
            aig.either(
                self._differs(meant.set, built.set), self._differs(meant.clear, built.clear)
            ),
        )
        forced = aig.either(*aig.or_(meant.set, meant.clear))
        yield Claim(
            Message(f"the next value of the register {name}"),
            aig.both(forced ^ 1, self._differs(meant.data, built.data)),
        )

    def _differs(self, meant: Bit, built: Bit) -> int:
        return self.aig.both(meant.unknown ^ 1, self.aig.differ(meant.value, built.value))
