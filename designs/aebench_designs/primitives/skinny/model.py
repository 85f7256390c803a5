"""SKINNY-128-384+ encryption: the Romulus specification, version 1.3."""

from functools import lru_cache

from aebench_designs.common.octets import blocks, xor
from aebench_designs.primitives.round_lfsr.constants import CONSTANTS

TWEAKEY_ORDER = [int(digit, 16) for digit in "9F8DAECB01234567"]


def _substitute(byte: int) -> int:
    x = [byte >> bit & 1 for bit in range(8)]
    for order in [(5, 3, 0, 4, 6, 7, 1, 2)] * 3 + [(0, 2, 1, 3, 4, 5, 6, 7)]:
        x[4] ^= 1 ^ (x[7] | x[6])
        x[0] ^= 1 ^ (x[3] | x[2])
        x = [x[bit] for bit in order]
    return sum(value << bit for bit, value in enumerate(x))


SBOX = bytes(map(_substitute, range(256)))
# What happens to the bytes in the top two rows of TK1, TK2 and TK3.
LFSRS = (
    bytes(range(256)),
    bytes(x << 1 & 0xFF | (x >> 7 ^ x >> 5) & 1 for x in range(256)),
    bytes(x >> 1 | ((x ^ x >> 6) & 1) << 7 for x in range(256)),
)


def encrypt(key: bytes, tweak: bytes, block: bytes) -> bytes:
    """The tweak is TK1 and TK2, and the key is TK3."""
    schedules = map(_schedule, blocks(tweak + key, 16), LFSRS)
    for constant, *round_keys in zip(CONSTANTS, *schedules, strict=True):
        added = (constant & 15) << 120 | (constant >> 4) << 88 | 2 << 56
        added ^= (round_keys[0] ^ round_keys[1] ^ round_keys[2]) << 64
        rows = blocks(xor(block.translate(SBOX), added.to_bytes(16)), 4)
        a, b, c, d = (row[4 - i :] + row[: 4 - i] for i, row in enumerate(rows))
        block = xor(xor(a, c), d) + a + xor(b, c) + xor(a, c)
    return block


@lru_cache(maxsize=4)
def _schedule(tweakey: bytes, lfsr: bytes) -> tuple[int, ...]:
    """The top two rows in each round."""
    rows = []
    for _ in CONSTANTS:
        rows.append(int.from_bytes(tweakey[:8]))
        moved = bytes(tweakey[place] for place in TWEAKEY_ORDER)
        tweakey = moved[:8].translate(lfsr) + moved[8:]
    return tuple(rows)
