"""Gates for indices and rotations that are not constant."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

from aebench.rtl.vhdl.netlist import Bit, Gate


@dataclass(frozen=True)
class Index:
    """Into one dimension of an array."""

    bits: list[Bit]
    step: int  # In bits of the array.
    last: int

    def offset(self, value: int) -> int:
        """An index past the end is an error in VHDL, so it may read whatever needs no logic."""
        while value > self.last:
            value -= 1 << (value.bit_length() - 1)
        return value * self.step


def extracted(
    array: list[Bit], indices: Sequence[Index], base: int, width: int, place: str
) -> list[Bit]:
    offsets = product(*(map(index.offset, range(2 ** len(index.bits))) for index in indices))
    rows = [_slice(array, base + sum(parts), width) for parts in offsets]
    address = [bit for index in reversed(indices) for bit in index.bits]
    return Gate("lookup", [address, *rows], place).grow(width).bits if address else rows[0]


def inserted(
    array: list[Bit], indices: Sequence[Index], base: int, value: list[Bit], place: str
) -> list[Bit]:
    result, address = list(array), [bit for index in indices for bit in index.bits]
    for numbers in product(*(range(index.last + 1) for index in indices)):
        pairs = list(zip(indices, numbers, strict=True))
        start = base + sum(index.offset(number) for index, number in pairs)
        row: list[Bit] = [str(n >> at & 1) for index, n in pairs for at in range(len(index.bits))]
        hit: Bit = Gate("eq", [address, row], place).grow().bits[0] if address else "1"
        old = result[start : start + len(value)]
        result[start : start + len(old)] = _either(hit, old, value[: len(old)], place)
    return result


def rotated(vector: list[Bit], amount: list[Bit], direction: int, place: str) -> list[Bit]:
    """To the right if `direction` is 1, and to the left if it is -1."""
    for weight, bit in enumerate(amount):
        if by := direction * 2**weight % len(vector):
            vector = _either(bit, vector, vector[by:] + vector[:by], place)
    return vector


def _slice(array: list[Bit], start: int, width: int) -> list[Bit]:
    return [*array[start : start + width], *"0" * width][:width]


def _either(select: Bit, low: list[Bit], high: list[Bit], place: str) -> list[Bit]:
    if select in ("0", "1"):
        return high if select == "1" else low
    return Gate("choice", [[select], low, high], place).grow(len(low)).bits
