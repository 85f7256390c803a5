"""The mode of SCREAM v3, with an 11-byte nonce and a 16-byte tag, and the plan of its core."""

from collections.abc import Callable
from dataclasses import dataclass

from aebench_designs.common.octets import blocks, check_size, xor, zero_pad
from aebench_designs.modes.doubling.model import pad
from aebench_designs.plans import Direction, Field, Lengths, Plan, segment
from aebench_designs.primitives.tweakable import TweakableCipher

# The tweak counts blocks in 32 bits, and the tag's tweak holds the number of full ones.
MAX_BYTES = 16 * 2**32 - 1


@dataclass(frozen=True)
class Tae:
    cipher: TweakableCipher

    nonce_bytes = 11
    tag_bytes = 16

    @property
    def key_bytes(self) -> int:
        return self.cipher.key_bytes

    def encrypt(self, key: bytes, nonce: bytes, ad: bytes, plaintext: bytes, /) -> bytes:
        ciphertext = self._crypt(key, nonce, plaintext, self.cipher.encrypt)
        return ciphertext + self._tag(key, nonce, ad, plaintext)

    def decrypt(self, key: bytes, nonce: bytes, ad: bytes, sealed: bytes, /) -> bytes | None:
        plaintext = self._crypt(key, nonce, sealed[: -self.tag_bytes], self.cipher.decrypt)
        authentic = sealed[-self.tag_bytes :] == self._tag(key, nonce, ad, plaintext)
        return plaintext if authentic else None

    def _tweak(self, nonce: bytes, index: int, domain: int) -> bytes:
        check_size("nonce", nonce, self.nonce_bytes)
        return nonce + index.to_bytes(4) + bytes([domain])

    def _crypt(
        self, key: bytes, nonce: bytes, data: bytes, cipher: Callable[[bytes, bytes, bytes], bytes]
    ) -> bytes:
        def crypt(index: int, block: bytes) -> bytes:
            tweak = self._tweak(nonce, index, 0)
            if len(block) == 16:
                return cipher(key, tweak, block)
            return xor(block, self.cipher.encrypt(key, tweak, (8 * len(block)).to_bytes(16)))

        return b"".join(crypt(*numbered) for numbered in enumerate(blocks(data, 16)))

    def _tag(self, key: bytes, nonce: bytes, ad: bytes, plaintext: bytes) -> bytes:
        checksum = bytes(16)
        for block in blocks(zero_pad(plaintext, 16), 16):
            checksum = xor(checksum, block)
        full, rest = divmod(len(plaintext), 16)
        tag = self.cipher.encrypt(key, self._tweak(nonce, full, 16 * rest + 1), checksum)
        for index, block in enumerate(blocks(ad, 16)):
            domain = 2 if 16 * (index + 1) < len(ad) else 4 if len(block) == 16 else 6
            tweak = self._tweak(nonce, index, domain)
            tag = xor(tag, self.cipher.encrypt(key, tweak, pad(block, 16)))
        return tag


def plan(direction: Direction, lengths: Lengths) -> Plan:
    """The text precedes the AD, so that the checksum's register is free for the tag."""
    if (size := max(lengths.ad, lengths.text)) > MAX_BYTES:
        raise ValueError(f"SCREAM takes up to {MAX_BYTES} bytes of AD and of text, not {size}")
    beats = (
        segment(Field.NONCE, lengths) + segment(Field.TEXT, lengths) + segment(Field.AD, lengths)
    )
    return Plan(beats + segment(Field.TAG, lengths) if direction is Direction.DECRYPT else beats)
