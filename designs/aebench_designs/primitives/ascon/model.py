"""Ascon-p of NIST SP 800-232, on a state of 40 bytes."""

import struct

# fmt: off
SBOX = (
    4, 11, 31, 20, 26, 21, 9, 2, 27, 5, 8, 18, 29, 3, 6, 28,
    30, 19, 7, 14, 0, 13, 17, 24, 16, 12, 1, 25, 22, 10, 15, 23,
)
# fmt: on
ROTATIONS = ((19, 28), (61, 39), (1, 6), (10, 17), (7, 41))
CONSTANTS = bytes.fromhex("F0 E1 D2 C3 B4 A5 96 87 78 69 5A 4B")
_ONES = 2**64 - 1


def permute(state: bytes, rounds: int) -> bytes:
    """The last `rounds` of the twelve rounds."""
    words = list(struct.unpack("<5Q", state))
    for constant in CONSTANTS[-rounds:]:
        words[2] ^= constant
        words = [
            word ^ _rotate(word, near) ^ _rotate(word, far)
            for word, (near, far) in zip(_substitute(words), ROTATIONS, strict=True)
        ]
    return struct.pack("<5Q", *words)


def _substitute(words: list[int]) -> list[int]:
    """The S-box on all 64 columns at once. The first word has the top bit of each."""
    places = [_ONES]  # For each value of a column, the bits at which the state has it.
    for word in words:
        places = [place & bits for place in places for bits in (~word, word)]
    return [
        sum(place for place, image in zip(places, SBOX, strict=True) if image & bit)
        for bit in (16, 8, 4, 2, 1)
    ]


def _rotate(word: int, count: int) -> int:
    return (word >> count | word << 64 - count) & _ONES
