"""The words of the LWC hardware API.

Kaps, Diehl, Tempelmeier, Homsirikamol and Gaj, "Hardware API for Lightweight Cryptography".
"""

from dataclasses import dataclass
from enum import IntEnum
from functools import reduce
from operator import xor

from aebench.catalog.manifest import Segment

WORD_BYTES = (1, 2, 4)
HEADER_BYTES = 4
MAX_SEGMENT_BYTES = 2**16 - 1


class Opcode(IntEnum):
    """The top four bits of an instruction or a status word."""

    ENCRYPT = 0x2
    DECRYPT = 0x3
    LOAD_KEY = 0x4
    ACTIVATE_KEY = 0x7
    HASH = 0x8
    SUCCESS = 0xE
    FAILURE = 0xF


class SegmentType(IntEnum):
    AD = 0x1
    PLAINTEXT = 0x4
    CIPHERTEXT = 0x5
    TAG = 0x8
    LENGTH = 0xA
    KEY = 0xC
    NONCE = 0xD


@dataclass(frozen=True)
class Header:
    type: int
    length: int
    end_of_input: bool = False
    end_of_type: bool = True
    last: bool = False

    def to_bytes(self) -> bytes:
        flags = self.end_of_input << 2 | self.end_of_type << 1 | self.last
        return bytes([self.type << 4 | flags, 0]) + self.length.to_bytes(2)

    @classmethod
    def from_bytes(cls, data: bytes) -> "Header":
        flags = (bool(data[0] & mask) for mask in (4, 2, 1))
        return cls(data[0] >> 4, int.from_bytes(data[2:4]), *flags)


def input_types(decrypt: bool) -> dict[Segment, SegmentType]:
    """The segments that an operation's input may have."""
    text = SegmentType.CIPHERTEXT if decrypt else SegmentType.PLAINTEXT
    types: dict[Segment, SegmentType] = {
        "length": SegmentType.LENGTH,
        "nonce": SegmentType.NONCE,
        "ad": SegmentType.AD,
        "text": text,
    }
    return types | {"tag": SegmentType.TAG} if decrypt else types


def unshared(data: bytes, shares: int, word_bytes: int) -> bytes:
    """The words of a masked port, each the XOR of its shares, which stand side by side."""
    numbers = [int.from_bytes(data[i : i + word_bytes]) for i in range(0, len(data), word_bytes)]
    words = (reduce(xor, numbers[i : i + shares]) for i in range(0, len(numbers), shares))
    return b"".join(word.to_bytes(word_bytes) for word in words)


def length_segment(ad_bytes: int, text_bytes: int) -> bytes:
    return ad_bytes.to_bytes(4) + text_bytes.to_bytes(4)
