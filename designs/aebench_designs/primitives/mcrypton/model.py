"""mCrypton-96: Lim and Korkishko, WISA 2005, read so that the key schedule uses only S0.

A state is a list of 16 nibbles, row by row.
"""

from functools import lru_cache

_S0 = tuple(int(digit, 16) for digit in "4F38DAC0B57E2619")
_S1 = tuple(int(digit, 16) for digit in "1C7A6D53FB20849E")
SBOXES = (_S0, _S1, tuple(map(_S0.index, range(16))), tuple(map(_S1.index, range(16))))
_CONSTANTS = tuple(int(digit, 16) for digit in "124836CB5A7EF")
_MASKS = (0xE, 0xD, 0xB, 0x7) * 3
_CELLS = [(row, column) for row in range(4) for column in range(4)]

State = list[int]


def _gamma(a: State, first_box: int) -> State:
    """The substitution if `first_box` is 0, and its inverse if that is 2."""
    return [SBOXES[(first_box + r + c) % 4][a[4 * r + c]] for r, c in _CELLS]


def _pi(a: State) -> State:
    m = _MASKS
    return [
        m[r + c] & a[c]
        ^ m[r + c + 1] & a[4 + c]
        ^ m[r + c + 2] & a[8 + c]
        ^ m[r + c + 3] & a[12 + c]
        for r, c in _CELLS
    ]


def _tau(a: State) -> State:
    return a[0::4] + a[1::4] + a[2::4] + a[3::4]


def _add(a: State, key: State) -> State:
    return list(map(int.__xor__, a, key))


def _nibbles(word: int) -> State:
    return [word >> shift & 15 for shift in (12, 8, 4, 0)]


def _rotated(word: int, by: int) -> int:
    return (word << by | word >> 16 - by) & 0xFFFF


@lru_cache(maxsize=64)
def _round_keys(key: bytes) -> tuple[State, ...]:
    if len(key) != 12:
        raise ValueError(f"an mCrypton-96 key has 12 bytes, not {len(key)}")
    u = [int.from_bytes(key[start : start + 2]) for start in range(0, 12, 2)]
    keys = []
    for constant in _CONSTANTS:
        rows = [nibble for word in u[1:5] for nibble in _nibbles(word)]
        for index, nibble in enumerate(_nibbles(u[0])):
            rows[5 * index] ^= _S0[nibble] ^ constant
        keys.append(rows)
        u = [u[5], _rotated(u[0], 3), u[1], u[2], _rotated(u[3], 8), u[4]]
    return tuple(keys)


def _state(block: bytes) -> State:
    if len(block) != 8:
        raise ValueError(f"an mCrypton block has 8 bytes, not {len(block)}")
    return [nibble for byte in block for nibble in divmod(byte, 16)]


def _block(a: State) -> bytes:
    return bytes(a[index] << 4 | a[index + 1] for index in range(0, 16, 2))


class MCrypton96:
    key_bytes = 12
    block_bytes = 8

    def encrypt(self, key: bytes, block: bytes, /) -> bytes:
        first, *keys = _round_keys(key)
        a = _add(_state(block), first)
        for round_key in keys:
            a = _add(_tau(_pi(_gamma(a, 0))), round_key)
        return _block(_tau(_pi(_tau(a))))

    def decrypt(self, key: bytes, block: bytes, /) -> bytes:
        first, *keys = _round_keys(key)
        a = _tau(_pi(_tau(_state(block))))
        for round_key in reversed(keys):
            a = _gamma(_pi(_tau(_add(a, round_key))), 2)
        return _block(_add(a, first))
