"""The tweakable block cipher of SCREAM v3, with 10 steps of two rounds.

A block is 8 little-endian rows of 16 bits. Here it is held by columns: byte j of the state is
column j, with row 0 as its lowest bit.
"""

from functools import reduce
from operator import mul, xor

ROUNDS = 20
FEISTEL = ("020B300A1E06A452", "02C75FD64E8931BA", "20B003A0E1604A25")
# What each input bit of a row contributes to its output.
L_BOX = "385C 52A9 7BB3 96C1 D76D 3AE0 E524 FEA5 464B F1AF A133 7F74 6712 7A6F 701B 8AB1"
INVERSE_L_BOX = "E79E 7704 2AD1 6313 DC05 AEF6 2939 82AE 1E54 B9BE 19D8 A8A5 6ABF 7EE5 7BD6 86D8"


def _sbox(column: int) -> int:
    high, low = divmod(column, 16)
    high ^= int(FEISTEL[0][low], 16)
    low ^= int(FEISTEL[1][high], 16)
    high ^= int(FEISTEL[2][low], 16)
    return 16 * high + low


def _as_row_0(row: int) -> int:
    """The state with this first row, and zeros below."""
    return int.from_bytes(f"{row:016b}".encode()) & int.from_bytes(b"\1" * 16)


_SBOX = bytes(map(_sbox, range(256)))
_INVERSE_SBOX = bytes(map(_SBOX.index, range(256)))
_L, _INVERSE_L = ([_as_row_0(int(w, 16)) for w in box.split()] for box in (L_BOX, INVERSE_L_BOX))
_CONSTANTS = [_as_row_0(2199 * number) for number in range(ROUNDS)]


def _columns(name: str, block: bytes) -> int:
    if len(block) != 16:
        raise ValueError(f"a SCREAM {name} has 16 bytes, not {len(block)}")
    return sum(_as_row_0(block[2 * i] + 256 * block[2 * i + 1]) << i for i in range(8))


def _block(state: int) -> bytes:
    bits = f"{state:0128b}"
    return b"".join(int(bits[7 - i :: 8], 2).to_bytes(2, "little") for i in range(8))


def _substitute(table: bytes, state: int) -> int:
    return int.from_bytes(state.to_bytes(16).translate(table))


def _mix(box: list[int], state: int) -> int:
    """Each product copies a column to all the columns that it contributes to."""
    return reduce(xor, map(mul, box, state.to_bytes(16, "little")), 0)


def _tweakeys(key: bytes, tweak: bytes) -> list[int]:
    """Entry s mod 3 follows step s. The tweak's halves are the low and high nibbles of columns."""
    k, t = _columns("key", key), _columns("tweak", tweak)
    t0, t1 = (half & int.from_bytes(b"\x0f" * 16) for half in (t, t >> 4))
    return [k ^ first ^ second << 4 for first, second in ((t0, t1), (t0 ^ t1, t0), (t1, t0 ^ t1))]


class Scream10:
    key_bytes = 16
    tweak_bytes = 16
    block_bytes = 16

    def encrypt(self, key: bytes, tweak: bytes, block: bytes, /) -> bytes:
        tweakeys = _tweakeys(key, tweak)
        state = _columns("block", block) ^ tweakeys[0]
        for number in range(ROUNDS):
            state = _mix(_L, _substitute(_SBOX, state) ^ _CONSTANTS[number])
            if number % 2:
                state ^= tweakeys[(number + 1) // 2 % 3]
        return _block(state)

    def decrypt(self, key: bytes, tweak: bytes, block: bytes, /) -> bytes:
        tweakeys = _tweakeys(key, tweak)
        state = _columns("block", block)
        for number in reversed(range(ROUNDS)):
            if number % 2:
                state ^= tweakeys[(number + 1) // 2 % 3]
            state = _substitute(_INVERSE_SBOX, _mix(_INVERSE_L, state) ^ _CONSTANTS[number])
        return _block(state ^ tweakeys[0])
