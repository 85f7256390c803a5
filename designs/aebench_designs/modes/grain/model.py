"""Grain-128AEADv2, by Hell, Johansson, Maximov, Meier, Sönnerup and Yoshida."""

from dataclasses import replace

from aebench_designs.common.octets import xor
from aebench_designs.common.one_pass import OnePass
from aebench_designs.plans import Direction, Field, Lengths, Plan, segment

# Each is a sum of products of state bits. Bit i of the NFSR is i, and that of the LFSR S + i.
S = 128
_F = [[S + i] for i in (0, 7, 38, 70, 81, 96)]
_G = [[S], [0], [26], [56], [91], [96], [3, 67], [11, 13], [17, 18], [27, 59], [40, 48], [61, 65]]
_G += [[68, 84], [22, 24, 25], [70, 78, 82], [88, 92, 93, 95]]
_Y = [[12, S + 8], [S + 13, S + 20], [95, S + 42], [S + 60, S + 79], [12, 95, S + 94], [S + 93]]
_Y += [[i] for i in (2, 15, 36, 45, 64, 73, 89)]
_WORD = 0xFFFFFFFF


def _evaluate(polynomial: list[list[int]], state: int) -> int:
    """Its values in the next 32 clocks, in which no new bit reaches a tap."""
    total = 0
    for taps in polynomial:
        product = _WORD
        for tap in taps:
            product &= state >> tap
        total ^= product
    return total


def _pre_output(key: bytes, nonce: bytes, size: int) -> str:
    """At least `size` bits, from the end of the initialisation on."""
    state = int.from_bytes(key + nonce + b"\xff\xff\xff\x7f", "little")
    again = {10 + i: int.from_bytes(key[4 * i :], "little") for i in range(2)}
    words = []
    for turn in range(13 + size // 32):
        f, g, y = (_evaluate(polynomial, state) for polynomial in (_F, _G, _Y))
        if turn < 12:
            g ^= y ^ again.get(turn, 0) & _WORD
            f ^= y ^ again.get(turn, 0) >> 64 & _WORD
        else:
            words.append(f"{y:032b}"[::-1])
        state = state >> 32 & ~(_WORD << 96) | g << 96 | f << S + 96
    return "".join(words)


def _number(bits: str) -> int:
    return int(bits[::-1], 2)


def _der_length(length: int) -> bytes:
    digits = length.to_bytes(max(1, (length.bit_length() + 7) // 8))
    return digits if length < 128 else bytes([0x80 + len(digits)]) + digits


class Grain128Aead(OnePass):
    nonce_bytes = 12
    tag_bytes = 8

    def run(
        self, key: bytes, nonce: bytes, ad: bytes, text: bytes, direction: Direction
    ) -> tuple[bytes, bytes]:
        head = _der_length(len(ad)) + ad
        size = len(head) + len(text) + 1
        y = _pre_output(key, nonce, 128 + 16 * size)
        stream = _number(y[128::2][: 8 * size]).to_bytes(size, "little")
        result = xor(text, stream[len(head) :])

        # Bit j of the tag is the inner product of the message and these bits from j on.
        masks = _number(y[64:128] + y[129::2])
        plaintext = text if direction is Direction.ENCRYPT else result
        message = int.from_bytes(head + plaintext + b"\x01", "little")
        hashed = sum((message & masks >> j).bit_count() % 2 << j for j in range(64))
        return result, (_number(y[:64]) ^ hashed).to_bytes(8, "little")


def plan(direction: Direction, lengths: Lengths) -> Plan:
    """The AD follows its length, of which the core takes the low four bytes."""
    length = [
        replace(beat, last=beat.start + beat.count == 8)
        for beat in segment(Field.LENGTHS, lengths)
        if 4 <= beat.start < 8
    ]
    rest = [Field.AD, Field.TEXT, *([Field.TAG] if direction is Direction.DECRYPT else [])]
    beats = (beat for field in rest for beat in segment(field, lengths))
    return Plan((*segment(Field.NONCE, lengths), *length, *beats))
