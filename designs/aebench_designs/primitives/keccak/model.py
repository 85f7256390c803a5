"""Keccak-f[200]: FIPS 202, section 3. Lane (x, y) is byte x + 5y of the little-endian state."""

_ROUND_CONSTANTS = bytes.fromhex("01 82 8A 00 8B 01 81 09 8A 88 09 0A 8B 8B 89 03 02 80")
_OFFSETS = (0, 1, 6, 4, 3, 4, 4, 6, 7, 4, 3, 2, 3, 1, 7, 1, 5, 7, 5, 0, 2, 2, 5, 0, 6)

# _ROTATED[n][lane] is the lane rotated left by n.
_ROTATED = [bytes((lane << n | lane >> 8 - n) & 0xFF for lane in range(256)) for n in range(8)]

# For each lane after π: the lane that it was, that lane's x, and its rotation in ρ.
_MOVES = [
    (source, source % 5, _ROTATED[_OFFSETS[source]])
    for source in ((x + 3 * y) % 5 + 5 * x for y in range(5) for x in range(5))
]

# For each lane: itself and the next two in its plane.
_NEIGHBOURS = [[(x + k) % 5 + 5 * y for k in range(3)] for y in range(5) for x in range(5)]


class KeccakF200:
    state_bits = 200

    def permute(self, state: int, /) -> int:
        a = list(state.to_bytes(25, "little"))
        for constant in _ROUND_CONSTANTS:
            parity = [a[x] ^ a[x + 5] ^ a[x + 10] ^ a[x + 15] ^ a[x + 20] for x in range(5)]
            theta = [parity[x - 1] ^ _ROTATED[1][parity[x - 4]] for x in range(5)]
            b = [rotated[a[source] ^ theta[x]] for source, x, rotated in _MOVES]
            a = [b[i] ^ (~b[j] & b[k]) for i, j, k in _NEIGHBOURS]
            a[0] ^= constant
        return int.from_bytes(a, "little")
