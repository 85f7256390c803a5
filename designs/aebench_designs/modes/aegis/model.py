"""AEGIS-128L with a 128-bit tag: draft-irtf-cfrg-aegis-aead."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce

from aebench_designs.common.octets import blocks, xor, zero_pad
from aebench_designs.common.one_pass import OnePass
from aebench_designs.plans import Direction

C0 = bytes.fromhex("000101020305080d1522375990e97962")
C1 = bytes.fromhex("db3d18556dc22ff12011314273b528dd")
RATE = 32


@dataclass(frozen=True)
class Aegis128L(OnePass):
    aes_round: Callable[[bytes, bytes], bytes]  # Of a block, with a round key.

    def run(
        self, key: bytes, nonce: bytes, ad: bytes, text: bytes, direction: Direction
    ) -> tuple[bytes, bytes]:
        s = [xor(key, nonce), C1, C0, C1, *(xor(key, other) for other in (nonce, C0, C1, C0))]
        for block in [nonce + key] * 10 + blocks(ad, RATE):
            s = self._update(s, block)
        result = bytearray()
        for block in blocks(text, RATE):
            other = xor(block, _mix(s[1], s[6], s[2], s[3]) + _mix(s[2], s[5], s[6], s[7]))
            result += other
            s = self._update(s, block if direction is Direction.ENCRYPT else other)
        t = xor(s[2], b"".join((8 * len(part)).to_bytes(8, "little") for part in (ad, text)))
        for _ in range(7):
            s = self._update(s, t + t)
        return bytes(result), reduce(xor, s[:7])

    def _update(self, s: list[bytes], block: bytes) -> list[bytes]:
        m0, m1 = blocks(zero_pad(block, RATE), 16)
        keys = [xor(s[0], m0), *s[1:4], xor(s[4], m1), *s[5:]]
        return [self.aes_round(s[i - 1], key) for i, key in enumerate(keys)]


def _mix(a: bytes, b: bytes, c: bytes, d: bytes) -> bytes:
    return xor(xor(a, b), (int.from_bytes(c) & int.from_bytes(d)).to_bytes(16))
