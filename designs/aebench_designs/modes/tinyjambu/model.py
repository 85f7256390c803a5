"""TinyJAMBU-128, version 2."""

from collections.abc import Callable
from dataclasses import dataclass

from aebench_designs.common.octets import blocks, xor
from aebench_designs.common.one_pass import OnePass
from aebench_designs.plans import Direction


@dataclass(frozen=True)
class TinyJambu128(OnePass):
    permute: Callable[[bytes, bytes, int], bytes]  # Under a key, of a state, with so many shifts.

    nonce_bytes = 12
    tag_bytes = 8

    def run(
        self, key: bytes, nonce: bytes, ad: bytes, text: bytes, direction: Direction
    ) -> tuple[bytes, bytes]:
        def framed(state: bytes, frame: int, shifts: int) -> bytes:
            return self.permute(key, _add(state, bytes([frame << 4]), at=4), shifts)

        def absorb(state: bytes, block: bytes) -> bytes:
            return _add(_add(state, block, at=12), bytes([len(block) % 4]), at=4)

        state, output = self.permute(key, bytes(16), 1024), b""
        for frame, field in (1, nonce), (3, ad):
            for block in blocks(field, 4):
                state = absorb(framed(state, frame, 640), block)
        for block in blocks(text, 4):
            state = framed(state, 5, 1024)
            other = xor(block, state[8:])
            output += other
            state = absorb(state, other if direction is Direction.DECRYPT else block)
        state = framed(state, 7, 1024)
        return output, state[8:12] + framed(state, 7, 640)[8:12]


def _add(state: bytes, data: bytes, at: int) -> bytes:
    return xor(state, bytes(at) + data + bytes(16))
