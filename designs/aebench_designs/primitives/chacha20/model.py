"""The ChaCha20 block function: RFC 8439, section 2.3."""

import struct

_MASK = 0xFFFFFFFF
_COLUMNS = [(0, 4, 8, 12), (1, 5, 9, 13), (2, 6, 10, 14), (3, 7, 11, 15)]
_DIAGONALS = [(0, 5, 10, 15), (1, 6, 11, 12), (2, 7, 8, 13), (3, 4, 9, 14)]


def chacha20_block(key: bytes, position: bytes) -> bytes:
    """64 bytes of key stream. `position` is the little-endian 32-bit counter, then the nonce."""
    start = struct.unpack("<16I", b"expand 32-byte k" + key + position)
    x = list(start)
    for a, b, c, d in (_COLUMNS + _DIAGONALS) * 10:
        for total, addend, mixed, turn in (a, b, d, 16), (c, d, b, 12), (a, b, d, 8), (c, d, b, 7):
            x[total] = (x[total] + x[addend]) & _MASK
            word = x[mixed] ^ x[total]
            x[mixed] = (word << turn | word >> 32 - turn) & _MASK
    return struct.pack("<16I", *((new + old) & _MASK for new, old in zip(x, start, strict=True)))
