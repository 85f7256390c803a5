"""Dumbo of Elephant v2, a finalist of NIST's lightweight cryptography process."""

from dataclasses import dataclass

from aebench_designs.common.octets import blocks, xor, zero_pad
from aebench_designs.common.one_pass import OnePass
from aebench_designs.plans import Direction, Field, Lengths, Plan, segment
from aebench_designs.primitives.permutation import Permutation, permuted

BLOCK = 20


@dataclass(frozen=True)
class Dumbo(OnePass):
    permutation: Permutation

    nonce_bytes = 12
    tag_bytes = 8

    def run(
        self, key: bytes, nonce: bytes, ad: bytes, text: bytes, direction: Direction
    ) -> tuple[bytes, bytes]:
        masks = [permuted(self.permutation, zero_pad(key, BLOCK))]
        for _ in range(max(len(ad), len(text)) // BLOCK + 2):
            masks.append(_next_mask(masks[-1]))

        other = b"".join(
            xor(block, self._masked(xor(masks[i], masks[i + 1]), nonce))
            for i, block in enumerate(blocks(text, BLOCK))
        )
        ciphertext = other if direction is Direction.ENCRYPT else text
        first, *rest = blocks(nonce + ad + b"\x01", BLOCK)
        total = zero_pad(first, BLOCK)
        for i, block in enumerate(rest, start=1):
            total = xor(total, self._masked(masks[i], block))
        for i, block in enumerate(blocks(ciphertext + b"\x01", BLOCK)):
            total = xor(total, self._masked(xor(masks[i], masks[i + 2]), block))
        return other, self._masked(masks[0], total)[: self.tag_bytes]

    def _masked(self, mask: bytes, block: bytes) -> bytes:
        return xor(mask, permuted(self.permutation, xor(mask, zero_pad(block, BLOCK))))


def _next_mask(mask: bytes) -> bytes:
    fed = (mask[0] << 3 | mask[0] >> 5) ^ mask[3] << 7 ^ mask[13] >> 7
    return mask[1:] + bytes([fed & 0xFF])


def plan(direction: Direction, lengths: Lengths) -> Plan:
    """The default order, but the first beat of AD only fills the block that the nonce began."""
    beats = segment(Field.NONCE, lengths)
    beats += segment(Field.AD, lengths, first=-lengths.nonce % lengths.block)
    beats += segment(Field.TEXT, lengths)
    if direction is Direction.DECRYPT:
        beats += segment(Field.TAG, lengths)
    return Plan(beats)
