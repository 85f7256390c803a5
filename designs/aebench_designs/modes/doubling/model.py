"""Doubling and padding as in CMAC (NIST SP 800-38B) and OCB3 (RFC 7253)."""

# The field polynomial, by the bytes in a block.
POLYNOMIALS = {16: 1 << 128 | 0x87, 8: 1 << 64 | 0x1B}


def double(block: bytes) -> bytes:
    """`block` times x, where the last bit of a block is the coefficient of x^0."""
    size = len(block)
    if size not in POLYNOMIALS:
        raise ValueError(f"doubling needs a block of 16 or 8 bytes, not {size}")
    return (int.from_bytes(block) << 1 ^ (POLYNOMIALS[size] if block[0] >> 7 else 0)).to_bytes(size)


def pad(data: bytes, size: int) -> bytes:
    """`data`, a one bit and zeros up to `size` bytes; a full block stays as it is."""
    return (data + b"\x80" + bytes(size))[:size]
