"""ACORN-128 v3, by Hongjun Wu, from the CAESAR portfolio."""

from aebench_designs.common.octets import xor
from aebench_designs.common.one_pass import OnePass
from aebench_designs.plans import Direction

# In this order, bit t takes in bits p and q.
_LINKS = (
    (289, 235, 230),
    (230, 196, 193),
    (193, 160, 154),
    (154, 111, 107),
    (107, 66, 61),
    (61, 23, 0),
)


class _State:
    """Runs eight steps at a time, on the bytes that start at its taps."""

    def __init__(self) -> None:
        self._bits = 0

    def feed(self, data: bytes, ca: int, cb: int, encrypted: bool = False) -> bytes:
        """Gives the key stream. With `encrypted`, that is taken off the data first."""
        s, stream = self._bits, bytearray()
        for byte in data:
            # These taps are read before the bits that reach them have passed a link.
            s244, s235, s196, s160, s111, s66, s23, s12 = (
                s >> tap for tap in (244, 235, 196, 160, 111, 66, 23, 12)
            )
            for t, p, q in _LINKS:
                s ^= ((s >> p ^ s >> q) & 0xFF) << t
            s230 = s >> 230
            z = s12 ^ s >> 154 ^ _majority(s235, s >> 61, s >> 193) ^ (s230 & s111 | ~s230 & s66)
            f = s ^ ~s >> 107 ^ _majority(s244, s23, s160) ^ ca * s196 ^ cb * z
            s = (s ^ ((f ^ byte ^ encrypted * z) & 0xFF) << 293) >> 8
            stream.append(z & 0xFF)
        self._bits = s
        return bytes(stream)

    def pad(self, cb: int) -> None:
        self.feed(b"\x01" + bytes(15), 1, cb)
        self.feed(bytes(16), 0, cb)


class Acorn128(OnePass):
    def run(
        self, key: bytes, nonce: bytes, ad: bytes, text: bytes, direction: Direction
    ) -> tuple[bytes, bytes]:
        state = _State()
        state.feed(key + nonce + bytes([key[0] ^ 1]) + (key * 12)[1:] + ad, 1, 1)
        state.pad(1)
        result = xor(text, state.feed(text, 1, 0, direction is Direction.DECRYPT))
        state.pad(0)
        return result, state.feed(bytes(96), 1, 1)[-self.tag_bytes :]


def _majority(a: int, b: int, c: int) -> int:
    return a & b | a & c | b & c
