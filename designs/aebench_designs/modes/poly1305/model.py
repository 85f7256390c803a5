"""Poly1305: RFC 8439, section 2.5."""

from aebench_designs.common.octets import blocks

PRIME = 2**130 - 5
CLAMP = 0x0FFFFFFC0FFFFFFC0FFFFFFC0FFFFFFF


def poly1305(key: bytes, message: bytes) -> bytes:
    r, s = (int.from_bytes(half, "little") for half in blocks(key, 16))
    h = 0
    for block in blocks(message, 16):
        h = (h + int.from_bytes(block + b"\x01", "little")) * (r & CLAMP) % PRIME
    return ((h + s) % 2**128).to_bytes(16, "little")
