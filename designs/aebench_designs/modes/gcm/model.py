"""GCM: NIST SP 800-38D, with a full tag and a nonce four bytes shorter than a block.

For 64-bit blocks the field and the two length blocks are those of appendix A of McGrew and Viega's
submission, but the counter block is nonce || counter, as it is for 128-bit blocks.
"""

from dataclasses import dataclass

from aebench_designs.common.octets import blocks, check_size, xor, zero_pad
from aebench_designs.models import BlockCipher
from aebench_designs.plans import Direction, Field, Lengths, Plan, segment

# The low terms of the field polynomial, with x^0 in the top bit, by the bytes in a block.
_REDUCTION = {16: 0xE1 << 120, 8: 0xD8 << 56}


def ghash(subkey: bytes, data: bytes) -> bytes:
    """The hash of whole blocks: section 6.4."""
    size = len(subkey)
    multiples = [int.from_bytes(subkey)]
    for _ in range(8 * size - 1):
        multiples.append(multiples[-1] >> 1 ^ (_REDUCTION[size] if multiples[-1] & 1 else 0))
    digest = 0
    for block in blocks(data, size):
        bits = f"{digest ^ int.from_bytes(block):0{8 * size}b}"
        digest = 0
        for bit, multiple in zip(bits, multiples, strict=True):
            if bit == "1":
                digest ^= multiple
    return digest.to_bytes(size)


@dataclass(frozen=True)
class Gcm:
    cipher: BlockCipher

    def __post_init__(self) -> None:
        if self.cipher.block_bytes not in _REDUCTION:
            raise ValueError(f"GCM needs blocks of 16 or 8 bytes, not {self.cipher.block_bytes}")

    @property
    def key_bytes(self) -> int:
        return self.cipher.key_bytes

    @property
    def nonce_bytes(self) -> int:
        return self.cipher.block_bytes - 4

    @property
    def tag_bytes(self) -> int:
        return self.cipher.block_bytes

    def encrypt(self, key: bytes, nonce: bytes, ad: bytes, plaintext: bytes, /) -> bytes:
        ciphertext = self._counter_mode(key, nonce, 2, plaintext)
        return ciphertext + self._tag(key, nonce, ad, ciphertext)

    def decrypt(self, key: bytes, nonce: bytes, ad: bytes, sealed: bytes, /) -> bytes | None:
        ciphertext, tag = sealed[: -self.tag_bytes], sealed[-self.tag_bytes :]
        if tag != self._tag(key, nonce, ad, ciphertext):
            return None
        return self._counter_mode(key, nonce, 2, ciphertext)

    def _counter_mode(self, key: bytes, nonce: bytes, first: int, data: bytes) -> bytes:
        check_size("nonce", nonce, self.nonce_bytes)
        return b"".join(
            xor(block, self.cipher.encrypt(key, nonce + counter.to_bytes(4)))
            for counter, block in enumerate(blocks(data, self.cipher.block_bytes), first)
        )

    def _tag(self, key: bytes, nonce: bytes, ad: bytes, ciphertext: bytes) -> bytes:
        size = self.cipher.block_bytes
        lengths = (8 * len(ad)).to_bytes(8) + (8 * len(ciphertext)).to_bytes(8)
        subkey = self.cipher.encrypt(key, bytes(size))
        digest = ghash(subkey, zero_pad(ad, size) + zero_pad(ciphertext, size) + lengths)
        return self._counter_mode(key, nonce, 1, digest)


def plan(direction: Direction, lengths: Lengths) -> Plan:
    """The lengths follow the text, where GHASH needs them, so the core counts no bytes."""
    fields = [Field.NONCE, Field.AD, Field.TEXT, Field.LENGTHS]
    if direction is Direction.DECRYPT:
        fields.append(Field.TAG)
    return Plan(tuple(beat for field in fields for beat in segment(field, lengths)))
