"""PHOTON's permutations (Guo, Peyrin and Poschmann, CRYPTO 2011).

The cells are the nibbles of the state, row by row from its low end.
"""

from collections.abc import Sequence
from functools import cache

_ROUND_CONSTANTS = (0x1, 0x3, 0x7, 0xE, 0xD, 0xB, 0x6, 0xC, 0x9, 0x2, 0x5, 0xA)
_SBOX = (0xC, 0x5, 0x6, 0xB, 0x9, 0x0, 0xA, 0xD, 0x3, 0xE, 0xF, 0x8, 0x4, 0x7, 0x1, 0x2)


def _multiply(a: int, b: int) -> int:
    """The product in GF(16), modulo x^4 + x + 1."""
    product = 0
    for bit in reversed(range(4)):
        product = product << 1 ^ (0x13 if product & 8 else 0) ^ (a if b >> bit & 1 else 0)
    return product


def _column(cells: Sequence[int]) -> int:
    """The state that has these cells in its first column, and zeros elsewhere."""
    return sum(cell << 4 * len(cells) * row for row, cell in enumerate(cells))


def _mixed(feedback: Sequence[int], row: int, cell: int) -> int:
    """What a cell adds to the first column, through SubCells and MixColumnsSerial."""
    cells = [_SBOX[cell] if r == row else 0 for r in range(len(feedback))]
    for _ in feedback:
        bottom = 0
        for factor, value in zip(feedback, cells, strict=True):
            bottom ^= _multiply(factor, value)
        cells = [*cells[1:], bottom]
    return _column(cells)


@cache
def _tables(feedback: tuple[int, ...]) -> list[list[int]]:
    """For each cell and each of its values, what it adds to the next state."""
    side = len(feedback)
    rows = [[_mixed(feedback, row, cell) for cell in range(16)] for row in range(side)]
    return [
        [mixed << 4 * ((column - row) % side) for mixed in rows[row]]
        for row in range(side)
        for column in range(side)
    ]


@cache
def _constants(row_constants: tuple[int, ...]) -> list[int]:
    return [_column([rc ^ ic for ic in row_constants]) for rc in _ROUND_CONSTANTS]


class _Photon:
    row_constants: tuple[int, ...]
    feedback: tuple[int, ...]

    def permute(self, state: int, /) -> int:
        tables = _tables(self.feedback)
        for constant in _constants(self.row_constants):
            cells, state = state ^ constant, 0
            for table in tables:
                state ^= table[cells & 0xF]
                cells >>= 4
        return state


class PhotonP196(_Photon):
    state_bits = 196
    row_constants = (0, 1, 2, 5, 3, 6, 4)
    feedback = (1, 4, 6, 1, 1, 6, 4)


class PhotonP256(_Photon):
    state_bits = 256
    row_constants = (0, 1, 3, 7, 15, 14, 12, 8)
    feedback = (2, 4, 2, 11, 2, 8, 5, 6)
