"""GIFT-128 encryption on 32 nibbles. A block's four words each hold one bit of every nibble."""

import struct
from functools import lru_cache

from aebench_designs.primitives.round_lfsr.constants import CONSTANTS

SBOX = [int(digit, 16) for digit in "1A4C6F392DB7508E"]
PLACES = [4 * (i // 16) + 32 * ((3 * (i % 16 // 4) + i % 4) % 4) + i % 4 for i in range(128)]
# What each value of each nibble adds to the state after SubCells and PermBits.
_IMAGES = [
    [sum((image >> bit & 1) << PLACES[4 * nibble + bit] for bit in range(4)) for image in SBOX]
    for nibble in range(32)
]


def encrypt(key: bytes, block: bytes) -> bytes:
    state = sum(_spread(word) << bit for bit, word in enumerate(struct.unpack(">4I", block)))
    for round_key in _round_keys(key):
        state = round_key ^ sum(row[state >> 4 * i & 15] for i, row in enumerate(_IMAGES))
    bits = f"{state:0128b}"
    return struct.pack(">4I", *(int(bits[3 - bit :: 4], 2) for bit in range(4)))


@lru_cache(maxsize=4)
def _round_keys(key: bytes) -> tuple[int, ...]:
    """With the constants, as whole states."""
    k = list(reversed(struct.unpack(">8H", key)))
    round_keys = []
    for constant in CONSTANTS:
        u, v = k[5] << 16 | k[4], k[1] << 16 | k[0]
        round_keys.append(_spread(1 << 31 | constant) << 3 | _spread(u) << 2 | _spread(v) << 1)
        k = [*k[2:], _rotate(k[0], 12), _rotate(k[1], 2)]
    return tuple(round_keys)


def _spread(word: int) -> int:
    """Moves bit i to bit 4i."""
    return int(f"{word:b}", 16)


def _rotate(word: int, count: int) -> int:
    return (word >> count | word << 16 - count) & 0xFFFF
