"""PHOTON-Beetle-AEAD[128], a finalist of NIST's lightweight cryptography process."""

from dataclasses import dataclass

from aebench_designs.common.octets import blocks, xor
from aebench_designs.common.one_pass import OnePass
from aebench_designs.plans import Direction
from aebench_designs.primitives.permutation import Permutation, permuted

RATE = 16


@dataclass(frozen=True)
class Beetle(OnePass):
    permutation: Permutation

    def run(
        self, key: bytes, nonce: bytes, ad: bytes, text: bytes, direction: Direction
    ) -> tuple[bytes, bytes]:
        state = nonce + key
        for block in blocks(ad, RATE):
            state = _absorb(permuted(self.permutation, state), block)
        if ad:
            state = _separate(state, 1 if text else 3, ad)
        result = bytearray()
        for block in blocks(text, RATE):
            state = permuted(self.permutation, state)
            other = xor(block, _shuffle(state))
            result += other
            state = _absorb(state, block if direction is Direction.ENCRYPT else other)
        if text or not ad:
            state = _separate(state, 5 if text and not ad else 1, text)
        return bytes(result), permuted(self.permutation, state)[: self.tag_bytes]


def _absorb(state: bytes, block: bytes) -> bytes:
    return xor(state, (block + b"\x01")[:RATE] + bytes(len(state)))


def _separate(state: bytes, constant: int, data: bytes) -> bytes:
    short = len(data) % RATE != 0
    return xor(state, (constant + short << 5).to_bytes(len(state)))


def _shuffle(state: bytes) -> bytes:
    half = int.from_bytes(state[:8], "little")
    return state[8:RATE] + (half >> 1 | (half & 1) << 63).to_bytes(8, "little")
