"""Xoodyak as submitted to the final round of NIST's lightweight cryptography process."""

from dataclasses import dataclass

from aebench_designs.common.octets import blocks, xor
from aebench_designs.common.one_pass import OnePass
from aebench_designs.plans import Beat, Direction, Field, Kind, Lengths, Plan, default_plan
from aebench_designs.primitives.permutation import Permutation, permuted

AD_RATE, TEXT_RATE = 44, 24


@dataclass(frozen=True)
class Xoodyak(OnePass):
    permutation: Permutation

    def run(
        self, key: bytes, nonce: bytes, ad: bytes, text: bytes, direction: Direction
    ) -> tuple[bytes, bytes]:
        state = _down(bytes(48), key + nonce + bytes([len(nonce)]), 0x02)
        for index, block in enumerate(blocks(ad, AD_RATE) or [b""]):
            state = _down(self._up(state, 0), block, 0 if index else 0x03)
        result = bytearray()
        for index, block in enumerate(blocks(text, TEXT_RATE) or [b""]):
            state = self._up(state, 0 if index else 0x80)
            other = xor(block, state)
            result += other
            state = _down(state, block if direction is Direction.ENCRYPT else other, 0)
        return bytes(result), self._up(state, 0x40)[: self.tag_bytes]

    def _up(self, state: bytes, colour: int) -> bytes:
        return permuted(self.permutation, xor(state, colour.to_bytes(48)))


def _down(state: bytes, block: bytes, colour: int) -> bytes:
    return xor(state, (block + b"\x01").ljust(47, b"\0") + bytes([colour]))


def plan(direction: Direction, lengths: Lengths) -> Plan:
    """The default order, but each 44-byte block of AD begins a new beat."""
    size = lengths.ad
    starts = [at for at in range(size) if at % AD_RATE % lengths.block == 0] or [0]
    ad = (
        Beat(Kind.AD, Field.AD, start, end - start, last=end == size)
        for start, end in zip(starts, [*starts[1:], size], strict=True)
    )
    others = [beat for beat in default_plan(direction, lengths).beats if beat.kind != Kind.AD]
    return Plan(tuple(sorted([*others, *ad], key=lambda beat: beat.kind)))
