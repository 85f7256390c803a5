"""Minalpher-P, with 17.5 rounds.

In hex a state is four rows of 16 digits: a row of the matrix A, and then that row of B.
"""

from operator import itemgetter

ROUNDS = 17
SBOX = "b34128cf5de069a7"
SHUFFLES = ("67102345", "45017623", "32456701", "23670154")

_SUBSTITUTION = str.maketrans("0123456789abcdef", SBOX)
_SHUFFLE_AND_SWAP = itemgetter(
    *(
        16 * row + start + int(source)
        for row in range(4)
        for start, shuffle in ((8, SHUFFLES[(row + 2) % 4]), (0, SHUFFLES[row]))
        for source in shuffle
    )
)
_MATRIX_A = int("ffffffff00000000" * 4, 16)
_CONSTANTS = [
    sum((k % 16 ^ row ^ j) << 4 * (55 - 16 * row - j) for row in range(4) for j in range(4))
    for k in range(ROUNDS)
]


def _half_round(state: int) -> int:
    """SubNibbles, ShuffleRows and SwapMatrices; an involution."""
    return int("".join(_SHUFFLE_AND_SWAP(f"{state:064x}".translate(_SUBSTITUTION))), 16)


def _mix(state: int) -> int:
    """XorMatrix and MixColumns; an involution."""
    state ^= (state & _MATRIX_A) >> 32
    twice = state << 256 | state
    return (state ^ twice >> 64 ^ twice >> 192) % 2**256


def _state(block: bytes) -> int:
    if len(block) != 32:
        raise ValueError(f"a Minalpher-P state has 32 bytes, not {len(block)}")
    return int.from_bytes(block)


def forward(block: bytes) -> bytes:
    state = _state(block)
    for constant in _CONSTANTS:
        state = _mix(_half_round(state)) ^ constant
    return _half_round(state).to_bytes(32)


def backward(block: bytes) -> bytes:
    state = _state(block)
    for constant in reversed(_CONSTANTS):
        state = _mix(_half_round(state) ^ constant)
    return _half_round(state).to_bytes(32)
