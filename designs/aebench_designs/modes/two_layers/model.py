"""What the models of COPA and COLM share."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce

from aebench_designs.common.octets import blocks, xor
from aebench_designs.models import BlockCipher
from aebench_designs.modes.doubling.model import double, pad

ZERO = bytes(16)


def total(terms: Iterable[bytes]) -> bytes:
    return reduce(xor, terms, ZERO)


def times(factor: int, block: bytes) -> bytes:
    """The product in GF(2^128), where bit i of `factor` is the coefficient of x^i."""
    if factor == 1:
        return block
    return xor(double(times(factor >> 1, block)), block if factor & 1 else ZERO)


def padded_blocks(text: bytes) -> list[bytes]:
    """An empty text is one empty block."""
    return [pad(block, 16) for block in blocks(text, 16) or [b""]]


def ends_short(size: int) -> bool:
    """Whether the last block of a text of `size` bytes needs padding."""
    return size == 0 or size % 16 != 0


@dataclass(frozen=True)
class TwoLayers:
    cipher: BlockCipher

    def __post_init__(self) -> None:
        if (size := self.cipher.block_bytes) != 16:
            raise ValueError(f"{type(self).__name__.upper()} needs blocks of 16 bytes, not {size}")

    @property
    def key_bytes(self) -> int:
        return self.cipher.key_bytes
