"""The permutation of Spongent-160/160/16 (Bogdanov et al., CHES 2011)."""

_BITS = 176
_ROUNDS = 90
_SBOX = (0xE, 0xD, 0xB, 0x0, 0x2, 0x1, 0x4, 0xF, 0x7, 0xA, 0x8, 0x5, 0x9, 0xC, 0x3, 0x6)


def _constants() -> list[int]:
    """For each round, the counter at the low end and its mirror image at the high end."""
    constants, counter = [], 0x45
    for _ in range(_ROUNDS):
        constants.append(counter | int(f"{counter:0{_BITS}b}"[::-1], 2))
        counter = (counter << 1 & 0x7F) | (counter >> 6 ^ counter >> 5) & 1
    return constants


def _contribution(position: int, byte: int) -> int:
    """What the byte at this position adds to the next state, through both layers."""
    substituted = _SBOX[byte >> 4] << 4 | _SBOX[byte & 0xF]
    ones = (8 * position + bit for bit in range(8) if substituted >> bit & 1)
    return sum(1 << (j if j == _BITS - 1 else j * _BITS // 4 % (_BITS - 1)) for j in ones)


_CONSTANTS = _constants()
_TABLES = [[_contribution(position, byte) for byte in range(256)] for position in range(_BITS // 8)]


class Spongent176:
    state_bits = _BITS

    def permute(self, state: int, /) -> int:
        for constant in _CONSTANTS:
            octets = (state ^ constant).to_bytes(_BITS // 8, "little")
            state = sum(map(list.__getitem__, _TABLES, octets))
        return state
