"""Spongent's permutations (Bogdanov et al., CHES 2011)."""

from functools import cache

_SBOX = (0xE, 0xD, 0xB, 0x0, 0x2, 0x1, 0x4, 0xF, 0x7, 0xA, 0x8, 0x5, 0x9, 0xC, 0x3, 0x6)


@cache
def _constants(bits: int, rounds: int, counter: int) -> list[int]:
    """For each round, the counter at the low end and its mirror image at the high end."""
    constants = []
    for _ in range(rounds):
        constants.append(counter | int(f"{counter:0{bits}b}"[::-1], 2))
        counter = (counter << 1 & 0x7F) | (counter >> 6 ^ counter >> 5) & 1
    return constants


def _contribution(bits: int, position: int, byte: int) -> int:
    """What the byte at this position adds to the next state, through both layers."""
    substituted = _SBOX[byte >> 4] << 4 | _SBOX[byte & 0xF]
    ones = (8 * position + bit for bit in range(8) if substituted >> bit & 1)
    return sum(1 << (j if j == bits - 1 else j * bits // 4 % (bits - 1)) for j in ones)


@cache
def _tables(bits: int) -> list[list[int]]:
    return [[_contribution(bits, at, byte) for byte in range(256)] for at in range(bits // 8)]


class _Spongent:
    state_bits: int
    rounds: int
    seed: int

    def permute(self, state: int, /) -> int:
        tables = _tables(self.state_bits)
        for constant in _constants(self.state_bits, self.rounds, self.seed):
            octets = (state ^ constant).to_bytes(len(tables), "little")
            state = sum(map(list.__getitem__, tables, octets))
        return state


class Spongent176(_Spongent):
    """The permutation of Spongent-160/160/16."""

    state_bits, rounds, seed = 176, 90, 0x45


class Spongent160(_Spongent):
    """The permutation of Elephant's Dumbo."""

    state_bits, rounds, seed = 160, 80, 0x75
