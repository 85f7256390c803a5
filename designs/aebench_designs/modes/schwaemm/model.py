"""Schwaemm256-128, as in the final round of NIST's lightweight competition."""

from collections.abc import Callable
from dataclasses import dataclass

from aebench_designs.common.octets import blocks, xor
from aebench_designs.common.one_pass import OnePass
from aebench_designs.plans import Direction


@dataclass(frozen=True)
class Schwaemm256x128(OnePass):
    permute: Callable[[bytes, int], bytes]  # Of a state, with so many steps.

    nonce_bytes = 32

    def run(
        self, key: bytes, nonce: bytes, ad: bytes, text: bytes, direction: Direction
    ) -> tuple[bytes, bytes]:
        state, output = self.permute(nonce + key, 11), b""
        for is_text, field in (False, blocks(ad, 32)), (True, blocks(text, 32)):
            for number, block in enumerate(field, 1):
                last = number == len(field)
                if last:
                    domain = 4 + 2 * is_text + (len(block) == 32)
                    state = xor(state, domain.to_bytes(48))
                other = xor(block, state) if is_text else b""
                output += other
                plain = other if is_text and direction is Direction.DECRYPT else block
                u, v, w = blocks(state, 16)
                rate = xor(xor(v + xor(u, v), w + w), plain + b"\x80" + bytes(31))
                state = self.permute(rate + w, 11 if last else 7)
        return output, xor(state[32:], key)
