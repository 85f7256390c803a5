"""Romulus-N, version 1.3."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from aebench_designs.common.octets import blocks, xor
from aebench_designs.common.one_pass import OnePass
from aebench_designs.plans import Direction, Field, Lengths, Plan, segment

G = bytes(x >> 1 | (x ^ x << 7) & 0x80 for x in range(256))


@dataclass(frozen=True)
class RomulusN(OnePass):
    cipher: Callable[[bytes, bytes, bytes], bytes]  # Under a key and a tweak, of a block.

    def run(
        self, key: bytes, nonce: bytes, ad: bytes, text: bytes, direction: Direction
    ) -> tuple[bytes, bytes]:
        def call(counter: bytes, domain: int, tweak: bytes, state: bytes) -> bytes:
            return self.cipher(key, counter + bytes([domain]) + bytes(8) + tweak, state)

        state, output = bytes(16), b""
        ad_blocks, text_blocks = blocks(ad, 16) or [b""], blocks(text, 16) or [b""]
        counters = list(_counters(max(len(ad_blocks), len(text_blocks))))
        for number, block in enumerate(ad_blocks, 1):
            if number % 2:
                state = xor(state, _pad(block))
            else:
                state = call(counters[number - 1], 0x08, _pad(block), state)
        domain = 0x18 if len(ad_blocks[-1]) == 16 else 0x1A
        state = call(counters[len(ad_blocks)], domain, nonce, state)
        for number, block in enumerate(text_blocks, 1):
            domain = 0x04 if number < len(text_blocks) else 0x14 if len(block) == 16 else 0x15
            other = xor(block, state.translate(G))
            output += other
            state = xor(state, _pad(other if direction is Direction.DECRYPT else block))
            state = call(counters[number], domain, nonce, state)
        return output, state.translate(G)


def _counters(last: int) -> Iterator[bytes]:
    value = 1
    for _ in range(last + 1):
        yield value.to_bytes(7, "little")
        value = value << 1 ^ (value >> 55) * (2**56 + 0x95)


def _pad(block: bytes) -> bytes:
    return block if len(block) == 16 else block.ljust(15, b"\0") + bytes([len(block)])


def plan(direction: Direction, lengths: Lengths) -> Plan:
    """The nonce follows the AD, because both pass through the same tweak register."""
    beats = segment(Field.AD, lengths) + segment(Field.NONCE, lengths)
    beats += segment(Field.TEXT, lengths)
    if direction is Direction.DECRYPT:
        beats += segment(Field.TAG, lengths)
    return Plan(beats)
