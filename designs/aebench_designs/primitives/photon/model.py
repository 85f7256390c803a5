"""PHOTON's P196 (Guo, Peyrin and Poschmann, CRYPTO 2011).

The cell in row r and column c is nibble 7r + c of the state, counted from the low end.
"""

_SIDE = 7
_ROUND_CONSTANTS = (0x1, 0x3, 0x7, 0xE, 0xD, 0xB, 0x6, 0xC, 0x9, 0x2, 0x5, 0xA)
_ROW_CONSTANTS = (0, 1, 2, 5, 3, 6, 4)
_SBOX = (0xC, 0x5, 0x6, 0xB, 0x9, 0x0, 0xA, 0xD, 0x3, 0xE, 0xF, 0x8, 0x4, 0x7, 0x1, 0x2)
_FEEDBACK = (1, 4, 6, 1, 1, 6, 4)


def _multiply(a: int, b: int) -> int:
    """The product in GF(16), modulo x^4 + x + 1."""
    product = 0
    for bit in reversed(range(4)):
        product = product << 1 ^ (0x13 if product & 8 else 0) ^ (a if b >> bit & 1 else 0)
    return product


def _column(cells: list[int] | tuple[int, ...], column: int) -> int:
    """The state that has these cells in one column, and zeros elsewhere."""
    return sum(cell << 4 * (_SIDE * row + column) for row, cell in enumerate(cells))


def _contribution(row: int, column: int, cell: int) -> int:
    """What one cell adds to the next state, through SubCells, ShiftRows and MixColumnsSerial."""
    cells = [_SBOX[cell] if r == row else 0 for r in range(_SIDE)]
    for _ in range(_SIDE):
        bottom = 0
        for factor, value in zip(_FEEDBACK, cells, strict=True):
            bottom ^= _multiply(factor, value)
        cells = [*cells[1:], bottom]
    return _column(cells, (column - row) % _SIDE)


_CONSTANTS = [_column([rc ^ ic for ic in _ROW_CONSTANTS], 0) for rc in _ROUND_CONSTANTS]
_TABLES = [
    [_contribution(row, column, cell) for cell in range(16)]
    for row in range(_SIDE)
    for column in range(_SIDE)
]


class PhotonP196:
    state_bits = 196

    def permute(self, state: int, /) -> int:
        for constant in _CONSTANTS:
            cells, state = state ^ constant, 0
            for table in _TABLES:
                state ^= table[cells & 0xF]
                cells >>= 4
        return state
