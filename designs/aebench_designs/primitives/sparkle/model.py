"""Sparkle384, on a state of 48 bytes."""

import struct

CONSTANTS = struct.unpack(
    ">8I", bytes.fromhex("B7E15162 BF715880 38B4DA56 324E7738 BB1185EB 4F7C7B57 CFBFA1C8 C2B3293D")
)
_ONES = 2**32 - 1


def permute(state: bytes, steps: int) -> bytes:
    words = list(struct.unpack("<12I", state))
    for step in range(steps):
        words[1] ^= CONSTANTS[step % 8]
        words[3] ^= step
        for branch in range(6):
            pair = slice(2 * branch, 2 * branch + 2)
            words[pair] = _alzette(words[2 * branch], words[2 * branch + 1], CONSTANTS[branch])
        left, right = words[:6], words[6:]
        mixed = [_ell(left[i] ^ left[i + 2] ^ left[i + 4]) for i in (1, 0)]
        right = [left[i] ^ right[i] ^ mixed[i % 2] for i in range(6)]
        words = right[2:] + right[:2] + left
    return struct.pack("<12I", *words)


def _alzette(x: int, y: int, constant: int) -> tuple[int, int]:
    for r, t in (31, 24), (17, 17), (0, 31), (24, 16):
        x = (x + _rotate(y, r)) & _ONES
        y ^= _rotate(x, t)
        x ^= constant
    return x, y


def _ell(word: int) -> int:
    return _rotate((word ^ word << 16) & _ONES, 16)


def _rotate(word: int, count: int) -> int:
    return (word >> count | word << 32 - count) & _ONES
