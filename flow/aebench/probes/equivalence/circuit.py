"""One side of the proof: Yosys's one-bit gates and flip-flops, and their functions."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from aebench.errors import DesignError
from aebench.probes.equivalence.aig import ONE, ZERO, Aig, Bit, X
from aebench.rtl.clock_gates import CLOCK_AND, CLOCK_OR
from aebench.rtl.hierarchy import BOUNDARY

WRITE_BLIF = "write_blif -icells -conn -cname -impltf"

_WIRE = "$_BUF_"
# Each gate's input pins, and its function of them.
_GATES: Mapping[str, tuple[str, Callable[..., Bit]]] = {
    _WIRE: ("A", lambda aig, a: a),
    BOUNDARY: ("A", lambda aig, a: a),
    CLOCK_AND: ("AB", Aig.and_),
    CLOCK_OR: ("AB", Aig.or_),
    "$_NOT_": ("A", lambda aig, a: ~a),
    "$_AND_": ("AB", Aig.and_),
    "$_OR_": ("AB", Aig.or_),
    "$_ANDNOT_": ("AB", lambda aig, a, b: aig.and_(a, ~b)),
    "$_ORNOT_": ("AB", lambda aig, a, b: aig.or_(a, ~b)),
    "$_XOR_": ("AB", Aig.xor),
    "$_XNOR_": ("AB", lambda aig, a, b: ~aig.xor(a, b)),
    "$_MUX_": ("ABS", Aig.mux),
}
# A type's name ends with the polarities of these pins, and then perhaps the value after reset.
_FLIP_FLOPS = {"DFF": "CR", "DFFSR": "CSR", "ALDFF": "CL", "DLATCH": "ER", "DLATCHSR": "ESR"}
_FLIP_FLOP_TYPE = re.compile(rf"\$_({'|'.join(_FLIP_FLOPS)})_([PN]+)([01]?)_")

# A port's name, and a position from its lowest bit.
PortBit = tuple[str, int]


@dataclass(frozen=True)
class FlipFlop:
    """Or a latch, which has the pin E in the place of C."""

    pins: Mapping[str, str]
    active_high: Mapping[str, bool]  # Of the clock and the asynchronous pins.
    resets_to_one: bool


@dataclass
class Circuit:
    """Nets have the names that Yosys's BLIF gives them."""

    inputs: dict[PortBit, str] = field(default_factory=dict)
    outputs: dict[PortBit, str] = field(default_factory=dict)
    gates: dict[str, tuple[str, list[str]]] = field(default_factory=dict)  # By the net driven.
    flip_flops: dict[str, FlipFlop] = field(default_factory=dict)  # By the cell's name.
    other_cells: set[str] = field(default_factory=set)  # Their types.
    sources: dict[str, str] = field(default_factory=dict)  # A cell's `src`, by the net driven.

    @classmethod
    def read(cls, blif: Iterable[str]) -> "Circuit":
        circuit, flip_flop, driven = cls(), None, set()
        output = ""

        def drive(net: str) -> str:
            if net in driven:
                raise DesignError(f"the net {net} has several drivers")
            driven.add(net)
            return net

        for keyword, *words in filter(None, map(str.split, blif)):
            if keyword == ".subckt":
                kind, pins = words[0], dict(word.split("=") for word in words[1:])
                output = pins.get("Y") or pins.get("Q", "")
                if kind in _GATES:
                    circuit.gates[drive(pins["Y"])] = kind, [pins[pin] for pin in _GATES[kind][0]]
                elif found := _FLIP_FLOP_TYPE.fullmatch(kind):
                    levels = zip(_FLIP_FLOPS[found[1]], found[2], strict=False)
                    flip_flop = FlipFlop(pins, {p: at == "P" for p, at in levels}, found[3] == "1")
                    drive(pins["Q"])
                else:
                    circuit.other_cells.add(kind)
            elif keyword == ".cname" and flip_flop:
                circuit.flip_flops[words[0]], flip_flop = flip_flop, None
            elif keyword == ".attr" and words[0] == "src":
                circuit.sources[output] = " ".join(words[1:])
            elif keyword == ".conn":
                circuit.gates[drive(words[1])] = _WIRE, words[:1]
            elif keyword == ".inputs":
                circuit.inputs = _by_position(map(drive, words))
            elif keyword == ".outputs":
                circuit.outputs = _by_position(words)
        return circuit

    def instances(self) -> dict[str, list[FlipFlop]]:
        """The flip-flops by library cell. Yosys stores a cell's state once for each output."""
        instances: dict[str, list[FlipFlop]] = {}
        for name, flip_flop in self.flip_flops.items():
            instances.setdefault(re.sub(r"^\$flatten\\|\.\$.*", "", name), []).append(flip_flop)
        return instances


def _by_position(nets: Iterable[str]) -> dict[PortBit, str]:
    ports: dict[str, list[str]] = {}
    for net in nets:
        ports.setdefault(net.partition("[")[0], []).append(net)
    return {(port, at): net for port, bits in ports.items() for at, net in enumerate(bits)}


@dataclass(frozen=True)
class Controls:
    """What acts on a flip-flop. All are active high, and `set` and `clear` need no clock.

    A latch has no clock. While it is open, it is set or cleared by its data.
    """

    clock: Bit
    data: Bit
    set: Bit
    clear: Bit

    def __invert__(self) -> "Controls":
        """Those of a flip-flop that holds the inverse."""
        return Controls(self.clock, ~self.data, self.clear, self.set)


class Functions:
    """A circuit's nets in an AIG. `source` is asked once for each net that no gate drives."""

    def __init__(self, circuit: Circuit, aig: Aig, source: Callable[[str], Bit]) -> None:
        self._gates, self._aig, self._source = circuit.gates, aig, source
        self._bits = {"$false": ZERO, "$true": ONE}

    def __getitem__(self, wanted: str) -> Bit:
        bits, stack, entered = self._bits, [wanted], set()
        while stack:
            net = stack[-1]
            if net in bits:
                stack.pop()
            elif net not in self._gates:
                bits[net] = self._source(net)
            else:
                kind, inputs = self._gates[net]
                if not (missing := [each for each in inputs if each not in bits]):
                    bits[net] = _GATES[kind][1](self._aig, *(bits[each] for each in inputs))
                elif net in entered:
                    raise DesignError(f"the net {net} is in a combinational loop")
                entered.add(net)
                stack += missing
        return bits[wanted]

    def controls(self, flip_flop: FlipFlop) -> Controls:
        aig, pins = self._aig, flip_flop.pins
        active = {
            pin: self[pins[pin]] if high else ~self[pins[pin]]
            for pin, high in flip_flop.active_high.items()
        }
        if "L" in active:
            force, value = active["L"], self[pins["AD"]]
        elif "S" in active:
            force, value = aig.or_(active["S"], active["R"]), ~active["R"]
        else:
            force, value = active.get("R", ZERO), ONE if flip_flop.resets_to_one else ZERO
        clock, data = active.get("C", ZERO), self[pins["D"]]
        if "E" in active:
            value = data if force == ZERO else aig.mux(data, value, force)
            force, data = aig.or_(force, active["E"]), X
        return Controls(clock, data, aig.and_(force, value), aig.and_(force, ~value))
