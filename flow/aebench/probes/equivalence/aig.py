"""An and-inverter graph, and three-valued logic on top of it."""

from collections.abc import Sequence
from typing import NamedTuple

# A literal is twice a node's number, plus one if it is inverted.
FALSE, TRUE = 0, 1


class Bit(NamedTuple):
    """Two literals. Where `unknown` holds, the bit is Verilog's x and `value` means nothing."""

    value: int
    unknown: int = FALSE

    def __invert__(self) -> "Bit":
        return Bit(self.value ^ 1, self.unknown)


ZERO, ONE, X = Bit(FALSE), Bit(TRUE), Bit(FALSE, TRUE)


class Aig:
    def __init__(self) -> None:
        self._nodes: list[tuple[int, int] | None] = [None]  # None for the constant and the inputs.
        self._literals: dict[tuple[int, int], int] = {}

    @property
    def nodes(self) -> Sequence[tuple[int, int] | None]:
        """Each gate's two literals. They are those of earlier nodes."""
        return self._nodes

    def input(self) -> Bit:
        self._nodes.append(None)
        return Bit(2 * len(self._nodes) - 2)

    def both(self, a: int, b: int) -> int:
        if a > b:
            a, b = b, a
        if a == FALSE or a == b ^ 1:
            return FALSE
        if a in (TRUE, b):
            return b
        if (literal := self._literals.get((a, b))) is None:
            literal = self._literals[a, b] = 2 * len(self._nodes)
            self._nodes.append((a, b))
        return literal

    def either(self, a: int, b: int) -> int:
        return self.both(a ^ 1, b ^ 1) ^ 1

    def choice(self, select: int, low: int, high: int) -> int:
        if low == high:
            return low
        return self.either(self.both(select ^ 1, low), self.both(select, high))

    def differ(self, a: int, b: int) -> int:
        return self.choice(a & ~1, b & ~1, b | 1) ^ (a & 1) ^ (b & 1)

    def and_(self, a: Bit, b: Bit) -> Bit:
        unknown = self.either(a.unknown, b.unknown)
        for operand in (a, b) if unknown else ():
            unknown = self.both(unknown, self.either(*operand))
        return Bit(self.both(a.value, b.value), unknown)

    def or_(self, a: Bit, b: Bit) -> Bit:
        return ~self.and_(~a, ~b)

    def xor(self, a: Bit, b: Bit) -> Bit:
        return Bit(self.differ(a.value, b.value), self.either(a.unknown, b.unknown))

    def mux(self, low: Bit, high: Bit, select: Bit) -> Bit:
        # Synthesis drops a branch that is x. Doing so too keeps the two sides' inner nodes alike.
        if low.unknown == TRUE:
            low = Bit(high.value, TRUE)
        elif high.unknown == TRUE:
            high = Bit(low.value, TRUE)
        unknown = self.choice(select.value, low.unknown, high.unknown)
        if select.unknown:
            matters = self.either(*self.xor(low, high))
            unknown = self.either(unknown, self.both(select.unknown, matters))
        return Bit(self.choice(select.value, low.value, high.value), unknown)

    def aiger(self, outputs: Sequence[int]) -> bytes:
        """In the binary AIGER format, which numbers the inputs first."""
        gates = [(node, pair) for node, pair in enumerate(self._nodes) if pair]
        order = [node for node, pair in enumerate(self._nodes) if not pair]
        inputs = len(order) - 1
        moved = {node: 2 * new for new, node in enumerate(order + [node for node, _ in gates])}

        def renumbered(literal: int) -> int:
            return moved[literal >> 1] | literal & 1

        lines = [f"aig {inputs + len(gates)} {inputs} 0 {len(outputs)} {len(gates)}"]
        lines += [str(renumbered(output)) for output in outputs]
        data = bytearray("".join(f"{line}\n" for line in lines), "ascii")
        for node, pair in gates:
            low, high = sorted(map(renumbered, pair))
            for delta in (moved[node] - high, high - low):
                rest = delta
                while rest > 0x7F:
                    data.append(rest & 0x7F | 0x80)
                    rest >>= 7
                data.append(rest)
        return bytes(data)


def aiger_outputs(data: bytes) -> list[int]:
    """The output literals of a binary AIGER file without latches."""
    count = int(data.split(maxsplit=5)[4])
    return [int(line) for line in data.split(b"\n", count + 1)[1 : count + 1]]
