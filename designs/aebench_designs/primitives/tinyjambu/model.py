"""The keyed permutation of TinyJAMBU-128, on a state of 16 bytes."""

import struct
from itertools import cycle, islice


def permute(key: bytes, state: bytes, shifts: int) -> bytes:
    """A word at a time, since no tap is nearer than 37 bits to the register's input."""
    s = int.from_bytes(state, "little")
    for key_word in islice(cycle(struct.unpack("<4I", key)), shifts // 32):
        feedback = s ^ s >> 47 ^ ~(s >> 70 & s >> 85) ^ s >> 91 ^ key_word
        s = s >> 32 | feedback % 2**32 << 96
    return s.to_bytes(16, "little")
