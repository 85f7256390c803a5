"""The netlist of one elaborated entity."""

from dataclasses import dataclass, field


@dataclass(eq=False)
class Gate:
    """A vector and what computes it. Beside GHDL's operators, these are the kinds.

    input, pin   A port of the module, and an output of an instance.
    signal       A signal, a variable or an output port. Inputs: its driver, its initial value.
    choice       Inputs: selects of which at most one is high, the default, an arm for each select.
    lookup       Inputs: an index, and a row for each of its values.
    """

    kind: str
    inputs: list[list["Bit"]] = field(default_factory=list)
    place: str = ""  # file:line
    name: str = ""
    bits: list["Bit"] = field(default_factory=list)  # The lowest first.

    def grow(self, count: int = 1) -> "Gate":
        self.bits += [(self, index) for index in range(len(self.bits), len(self.bits) + count)]
        return self

    def sources(self) -> list["Gate"]:
        return gates_of([bit for bits in self.inputs for bit in bits])


# An output of a gate, or one of "0", "1", "x" and "z".
Bit = tuple[Gate, int] | str


@dataclass
class Instance:
    name: str
    module: str
    place: str
    inputs: dict[str, list[Bit]]
    outputs: dict[str, Gate]
    generics: dict[str, str]  # The types of those of a black box.
    parameters: dict[str, str] = field(default_factory=dict)  # Their values in Verilog.


@dataclass
class Module:
    name: str  # With GHDL's encoding of the generics.
    inputs: dict[str, Gate] = field(default_factory=dict)
    outputs: dict[str, list[Bit]] = field(default_factory=dict)
    instances: list[Instance] = field(default_factory=list)

    def gates(self) -> list[Gate]:
        """Those that reach an output or an instance."""
        wanted = [*self.outputs.values(), *(b for i in self.instances for b in i.inputs.values())]
        found = gates_of([bit for bits in wanted for bit in bits])
        seen = set(found)
        for gate in found:
            new = [source for source in gate.sources() if source not in seen]
            seen.update(new)
            found += new
        return found


def gates_of(bits: list[Bit]) -> list[Gate]:
    return list(dict.fromkeys(bit[0] for bit in bits if not isinstance(bit, str)))
