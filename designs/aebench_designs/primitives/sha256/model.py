"""SHA-256: FIPS 180-4."""

import struct
from functools import lru_cache

from aebench_designs.common.octets import blocks

_MASK = 0xFFFFFFFF
_TWICE = 0x100000001  # A word times this is two copies of it, so a right shift rotates it.
_PRIMES = [n for n in range(2, 312) if all(n % d for d in range(2, n))]


def _root_fraction(number: int, degree: int) -> int:
    """The first 32 bits of the fractional part of a root: sections 4.2.2 and 5.3.3."""
    root = 0
    for bit in reversed(range(40)):
        if (root | 1 << bit) ** degree <= number << 32 * degree:
            root |= 1 << bit
    return root & _MASK


_INITIAL = tuple(_root_fraction(prime, 2) for prime in _PRIMES[:8])
_CONSTANTS = [_root_fraction(prime, 3) for prime in _PRIMES]


@lru_cache(maxsize=64)  # HMAC starts every message with the same two blocks.
def _compress(state: tuple[int, ...], block: bytes) -> tuple[int, ...]:
    """Section 6.2.2."""
    w = list(struct.unpack(">16I", block))
    for _ in range(48):
        x, y = w[-15] * _TWICE, w[-2] * _TWICE
        sigma0, sigma1 = x >> 7 ^ x >> 18 ^ w[-15] >> 3, y >> 17 ^ y >> 19 ^ w[-2] >> 10
        w.append((w[-16] + sigma0 + w[-7] + sigma1) & _MASK)
    a, b, c, d, e, f, g, h = state
    for constant, word in zip(_CONSTANTS, w, strict=True):
        x, y = a * _TWICE, e * _TWICE
        t1 = h + (y >> 6 ^ y >> 11 ^ y >> 25) + (e & f ^ ~e & g) + constant + word
        t2 = (x >> 2 ^ x >> 13 ^ x >> 22) + (a & b ^ a & c ^ b & c)
        a, b, c, d, e, f, g, h = (t1 + t2) & _MASK, a, b, c, (d + t1) & _MASK, e, f, g
    return tuple((x + y) & _MASK for x, y in zip(state, (a, b, c, d, e, f, g, h), strict=True))


class Sha256:
    block_bytes = 64
    unit_bytes = 1

    def digest(self, message: bytes, /) -> bytes:
        padding = b"\x80" + bytes((55 - len(message)) % 64) + (8 * len(message)).to_bytes(8)
        state = _INITIAL
        for block in blocks(message + padding, 64):
            state = _compress(state, block)
        return struct.pack(">8I", *state)
