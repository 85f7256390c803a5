"""COFB as GIFT-COFB defines it."""

from collections.abc import Callable
from dataclasses import dataclass

from aebench_designs.common.octets import blocks, xor
from aebench_designs.common.one_pass import OnePass
from aebench_designs.plans import Direction


@dataclass(frozen=True)
class Cofb(OnePass):
    cipher: Callable[[bytes, bytes], bytes]  # Under a key, of a block.

    def run(
        self, key: bytes, nonce: bytes, ad: bytes, text: bytes, direction: Direction
    ) -> tuple[bytes, bytes]:
        y = self.cipher(key, nonce)
        mask, output = int.from_bytes(y[:8]), b""
        for is_text, field in (False, blocks(ad, 16) or [b""]), (True, blocks(text, 16)):
            for number, block in enumerate(field, 1):
                if number < len(field):
                    mask = _double(mask)
                else:
                    for _ in range(1 + (len(block) < 16) + 2 * (not text)):
                        mask ^= _double(mask)
                other = xor(block, y) if is_text else b""
                output += other
                plain = other if is_text and direction is Direction.DECRYPT else block
                x = xor(_feedback(y), plain + b"\x80" + bytes(15))
                y = self.cipher(key, xor(x, mask.to_bytes(8) + bytes(8)))
        return output, y


def _double(mask: int) -> int:
    return mask << 1 ^ (mask >> 63) * (2**64 + 0x1B)


def _feedback(y: bytes) -> bytes:
    carry, low = divmod(2 * int.from_bytes(y[:8]), 2**64)
    return y[8:] + (low + carry).to_bytes(8)
