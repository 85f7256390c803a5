"""Byte-string helpers for the models."""


def xor(data: bytes, mask: bytes) -> bytes:
    """`data` XORed with the leading bytes of `mask`."""
    size = len(data)
    if len(mask) < size:
        raise ValueError(f"a mask of {len(mask)} bytes cannot cover {size}")
    return (int.from_bytes(data) ^ int.from_bytes(mask[:size])).to_bytes(size)


def blocks(data: bytes, size: int) -> list[bytes]:
    """`data` in pieces of `size` bytes; the last may be short, and empty data has none."""
    return [data[start : start + size] for start in range(0, len(data), size)]


def zero_pad(data: bytes, size: int) -> bytes:
    """`data` filled with zeros up to a multiple of `size` bytes."""
    return data + bytes(-len(data) % size)


def check_size(name: str, value: bytes, size: int) -> None:
    if len(value) != size:
        raise ValueError(f"the {name} must have {size} bytes, not {len(value)}")
