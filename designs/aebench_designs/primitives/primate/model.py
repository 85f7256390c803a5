"""p1 of PRIMATE-120 (Andreeva and others, PRIMATEs v1), on 7 rows of 8 five-bit elements."""

from dataclasses import dataclass
from functools import cache, reduce
from operator import xor

# fmt: off
SBOX = (
    1, 0, 25, 26, 17, 29, 21, 27, 20, 5, 4, 23, 14, 18, 2, 28,
    15, 8, 6, 3, 13, 7, 24, 16, 30, 9, 31, 10, 22, 12, 11, 19,
)
# fmt: on
SHIFTS = (0, 1, 2, 3, 4, 5, 7)
FEEDBACK = (1, 2, 15, 9, 9, 15, 2)
CONSTANTS = (1, 2, 5, 10, 21, 11, 23, 14, 29, 27, 22, 12)

Rows = list[list[int]]


def _multiply(a: int, b: int) -> int:
    """The product modulo x^5 + x^2 + 1."""
    doubled = a << 1 ^ (0b100101 if a & 16 else 0)
    return b and (a * (b & 1)) ^ _multiply(doubled, b >> 1)


def _mix_column(column: list[int], inverse: bool) -> list[int]:
    for _ in range(7):
        if inverse:
            top = reduce(xor, map(_multiply, column, FEEDBACK[1:]), column[-1])
            column = [top, *column[:-1]]
        else:
            column = [*column[1:], reduce(xor, map(_multiply, column, FEEDBACK))]
    return column


@cache
def _mix_tables(inverse: bool) -> list[list[int]]:
    """What each element of a column adds to the result, which has a byte for each element."""
    return [
        [
            int.from_bytes(_mix_column([value * (i == row) for i in range(7)], inverse))
            for value in range(32)
        ]
        for row in range(7)
    ]


def _mix(rows: Rows, inverse: bool) -> Rows:
    tables = _mix_tables(inverse)
    sums = (reduce(xor, map(list.__getitem__, tables, c), 0) for c in zip(*rows, strict=True))
    columns = [total.to_bytes(7) for total in sums]
    return [list(row) for row in zip(*columns, strict=True)]


def _rows(state: bytes) -> Rows:
    number = int.from_bytes(state)
    return [[number >> 275 - 40 * r - 5 * c & 31 for c in range(8)] for r in range(7)]


def _state(rows: Rows) -> bytes:
    return reduce(lambda high, low: high << 5 | low, (x for row in rows for x in row)).to_bytes(35)


@dataclass(frozen=True)
class Primate120:
    state_bytes = 35

    def permute(self, state: bytes, /) -> bytes:
        rows = _rows(state)
        for constant in CONSTANTS:
            rows = [[SBOX[x] for x in r[n:] + r[:n]] for r, n in zip(rows, SHIFTS, strict=True)]
            rows = _mix(rows, inverse=False)
            rows[1][1] ^= constant
        return _state(rows)

    def invert(self, state: bytes, /) -> bytes:
        rows, box = _rows(state), [SBOX.index(x) for x in range(32)]
        for constant in reversed(CONSTANTS):
            rows[1][1] ^= constant
            rows = _mix(rows, inverse=True)
            rows = [[box[x] for x in r[-n:] + r[:-n]] for r, n in zip(rows, SHIFTS, strict=True)]
        return _state(rows)
