"""The tweaks and the sum that Deoxys-I and Deoxys-II share."""

from aebench_designs.common.octets import blocks, check_size, xor
from aebench_designs.modes.doubling.model import pad
from aebench_designs.plans import Lengths
from aebench_designs.primitives.tweakable import TweakableCipher

# The cores count blocks in 30 bits. The models have no limit.
MAX_BYTES = 16 * (2**30 - 1)

# The top four bits of a tweak. PARTIAL is added to any of the others.
TEXT, TAG, AD, PARTIAL = 0, 1, 2, 4


def tweak(prefix: int, rest: int) -> bytes:
    return (prefix << 124 | rest).to_bytes(16)


def block_sum(cipher: TweakableCipher, key: bytes, prefix: int, data: bytes) -> bytes:
    """The XOR of the blocks of `data`, each encrypted under its index."""
    total = bytes(16)
    for index, block in enumerate(blocks(data, 16)):
        mark = prefix if len(block) == 16 else prefix + PARTIAL
        total = xor(total, cipher.encrypt(key, tweak(mark, index), pad(block, 16)))
    return total


def check_cipher(cipher: TweakableCipher) -> None:
    if (cipher.block_bytes, cipher.tweak_bytes) != (16, 16):
        sizes = f"{cipher.block_bytes} and {cipher.tweak_bytes}"
        raise ValueError(f"Deoxys needs blocks and tweaks of 16 bytes, not {sizes}")


def nonce_number(nonce: bytes, size: int) -> int:
    check_size("nonce", nonce, size)
    return int.from_bytes(nonce)


def check_lengths(lengths: Lengths) -> None:
    if (size := max(lengths.ad, lengths.text)) > MAX_BYTES:
        name = "AD" if size == lengths.ad else "text"
        raise ValueError(f"the Deoxys cores take up to {MAX_BYTES} bytes of {name}, not {size}")
