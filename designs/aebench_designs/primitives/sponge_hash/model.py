"""A sponge with a 64-bit rate and digest, on whole words: FIPS 202, sections 4 and 5.1."""

from dataclasses import dataclass

from aebench_designs.common.octets import blocks
from aebench_designs.primitives.permutation import Permutation

_RATE_BYTES = 8
_PADDING = bytes.fromhex("01 00 00 00 00 00 00 80")  # pad10*1 after a whole block.


@dataclass(frozen=True)
class SpongeHash:
    permutation: Permutation

    block_bytes = 2 * _RATE_BYTES
    unit_bytes = _RATE_BYTES

    def digest(self, message: bytes, /) -> bytes:
        if len(message) % _RATE_BYTES:
            raise ValueError(f"{len(message)} bytes are not whole words of {_RATE_BYTES} bytes")
        state = 0
        for block in blocks(message + _PADDING, _RATE_BYTES):
            state = self.permutation.permute(state ^ int.from_bytes(block, "little"))
        return (state % (1 << 8 * _RATE_BYTES)).to_bytes(_RATE_BYTES, "little")
