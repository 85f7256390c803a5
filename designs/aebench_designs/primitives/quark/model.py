"""The permutation of d-Quark (Aumasson, Henzen, Meier and Naya-Plasencia, CHES 2010).

The state is X0..X87 and Y0..Y87 from the top bit down, which puts the rate at the low end. No tap
lies above index 79, so eight steps are computed at once: a name such as x11 stands for the byte
X11..X18, which is that tap in eight steps running.
"""

_STEPS = 704
_HALF = (1 << 88) - 1


def _counter_bytes() -> bytes:
    """L0 in each step."""
    bits = [1] * 10
    while len(bits) < _STEPS:
        bits.append(bits[-10] ^ bits[-7])
    return int("".join(map(str, bits)), 2).to_bytes(_STEPS // 8)


def _feedback(*taps: int) -> int:
    """f and g, which are one function of different taps."""
    a, b, c, d, e, f, g, h, i, j, k, m, n = taps
    return (
        a ^ b ^ c ^ e ^ f ^ g ^ h ^ i ^ j ^ k ^ m
        ^ b & d ^ g & h ^ m & n
        ^ e & f & g ^ i & k & m
        ^ b & f & i & n ^ d & e & m & n ^ g & h & k & m
        ^ b & d & e & f & g ^ h & i & k & m & n
        ^ e & f & g & h & i & k
    )  # fmt: skip


def _shifts(*taps: int) -> tuple[int, ...]:
    return tuple(80 - tap for tap in taps)


_COUNTER = _counter_bytes()
_F_TAPS = _shifts(0, 11, 18, 19, 27, 36, 42, 47, 58, 64, 67, 71, 79)
_G_TAPS = _shifts(0, 9, 20, 19, 25, 38, 44, 47, 54, 63, 67, 69, 78)
_H_X_TAPS = _shifts(1, 5, 35, 40, 48, 57, 68, 72)
_H_Y_TAPS = _shifts(0, 2, 4, 12, 24, 55, 61, 79)


class DQuark:
    state_bits = 176

    def permute(self, state: int, /) -> int:
        x, y = state >> 88, state & _HALF
        for l0 in _COUNTER:
            f = _feedback(*[x >> shift & 0xFF for shift in _F_TAPS])
            g = _feedback(*[y >> shift & 0xFF for shift in _G_TAPS])
            x1, x5, x35, x40, x48, x57, x68, x72 = [x >> shift & 0xFF for shift in _H_X_TAPS]
            y0, y2, y4, y12, y24, y55, y61, y79 = [y >> shift & 0xFF for shift in _H_Y_TAPS]
            h = (
                l0 ^ x1 ^ x5 ^ x35 ^ x40 ^ x48 ^ x72 ^ y2 ^ y12 ^ y24 ^ y55 ^ y61 ^ y79
                ^ l0 & x35 ^ x57 & x68 ^ x68 & y4 ^ x68 & y79
                ^ x35 & x57 & y4 ^ x57 & x68 & y4 ^ x57 & y4 & y79
                ^ l0 & x35 & x57 & y79
            )  # fmt: skip
            x = (x << 8 | y0 ^ f ^ h) & _HALF
            y = (y << 8 | g ^ h) & _HALF
        return x << 88 | y
