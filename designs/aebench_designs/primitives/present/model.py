"""PRESENT-80: Bogdanov et al., CHES 2007. Blocks and keys are big-endian numbers."""

from functools import lru_cache

ROUNDS = 31
SBOX = tuple(int(digit, 16) for digit in "C56B90AD3EF84712")

_BYTE_SBOX = bytes(SBOX[value >> 4] << 4 | SBOX[value & 15] for value in range(256))
_INVERSE_BYTE_SBOX = bytes(_BYTE_SBOX.index(value) for value in range(256))


def _bit_mover(factor: int) -> list[list[int]]:
    """The image of each byte at each place, when bit j moves to `factor` j mod 63."""
    images = [1 << j * factor % 63 for j in range(63)] + [1 << 63]
    return [
        [sum(images[low + bit] for bit in range(8) if value >> bit & 1) for value in range(256)]
        for low in range(56, -8, -8)
    ]


_P_LAYER = _bit_mover(16)
_INVERSE_P_LAYER = _bit_mover(4)


def _move_bits(mover: list[list[int]], state: bytes) -> int:
    return sum(map(list.__getitem__, mover, state))


@lru_cache(maxsize=64)
def round_keys(key: bytes) -> tuple[int, ...]:
    """The 32 round keys."""
    if len(key) != 10:
        raise ValueError(f"a PRESENT-80 key has 10 bytes, not {len(key)}")
    register = int.from_bytes(key)
    keys = [register >> 16]
    for counter in range(1, ROUNDS + 1):
        top, rest = divmod(register % 2**19 << 61 | register >> 19, 2**76)
        register = SBOX[top] << 76 | rest ^ counter << 15
        keys.append(register >> 16)
    return tuple(keys)


def _state(block: bytes) -> int:
    if len(block) != 8:
        raise ValueError(f"a PRESENT block has 8 bytes, not {len(block)}")
    return int.from_bytes(block)


class Present80:
    key_bytes = 10
    block_bytes = 8

    def encrypt(self, key: bytes, block: bytes, /) -> bytes:
        *keys, last = round_keys(key)
        state = _state(block)
        for round_key in keys:
            state = _move_bits(_P_LAYER, (state ^ round_key).to_bytes(8).translate(_BYTE_SBOX))
        return (state ^ last).to_bytes(8)

    def decrypt(self, key: bytes, block: bytes, /) -> bytes:
        *keys, last = reversed(round_keys(key))
        state = _state(block)
        for round_key in keys:
            moved = _move_bits(_INVERSE_P_LAYER, (state ^ round_key).to_bytes(8))
            state = int.from_bytes(moved.to_bytes(8).translate(_INVERSE_BYTE_SBOX))
        return (state ^ last).to_bytes(8)
