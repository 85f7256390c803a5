"""Xoodoo with 12 rounds (Daemen, Hoffert, Van Assche and Van Keer, ToSC 2018(4))."""

_CONSTANTS = (0x58, 0x38, 0x3C0, 0xD0, 0x120, 0x14, 0x60, 0x2C, 0x380, 0xF0, 0x1A0, 0x12)
_PLANE = 2**128 - 1
_EACH_LANE = _PLANE // (2**32 - 1)


def _shift(plane: int, lanes: int, bits: int) -> int:
    plane = (plane << 32 * lanes | plane >> 128 - 32 * lanes) & _PLANE
    wrapped = _EACH_LANE * ((1 << bits) - 1)
    return plane << bits & _PLANE & ~wrapped | plane >> 32 - bits & wrapped


class Xoodoo:
    state_bits = 384

    def permute(self, state: int, /) -> int:
        a, b, c = state & _PLANE, state >> 128 & _PLANE, state >> 256
        for constant in _CONSTANTS:
            effect = _shift(a ^ b ^ c, 1, 5) ^ _shift(a ^ b ^ c, 1, 14)
            a, b, c = a ^ effect ^ constant, _shift(b ^ effect, 1, 0), _shift(c ^ effect, 0, 11)
            a, b, c = a ^ ~b & c, _shift(b ^ ~c & a, 0, 1), _shift(c ^ ~a & b, 2, 8)
        return a | b << 128 | c << 256
