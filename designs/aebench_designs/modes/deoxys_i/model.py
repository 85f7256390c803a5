"""Deoxys-I v1.41, with an 8-byte nonce and a 16-byte tag."""

from collections.abc import Callable
from dataclasses import dataclass

from aebench_designs.common.octets import blocks, xor
from aebench_designs.modes.deoxys import model as deoxys
from aebench_designs.modes.doubling.model import pad
from aebench_designs.plans import Direction, Field, Lengths, Plan, segment
from aebench_designs.primitives.tweakable import TweakableCipher


@dataclass(frozen=True)
class DeoxysI:
    cipher: TweakableCipher

    nonce_bytes = 8
    tag_bytes = 16

    def __post_init__(self) -> None:
        deoxys.check_cipher(self.cipher)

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

    def _tweak(self, prefix: int, nonce: bytes, index: int) -> bytes:
        return deoxys.tweak(prefix, deoxys.nonce_number(nonce, self.nonce_bytes) << 60 | index)

    def _crypt(
        self, key: bytes, nonce: bytes, data: bytes, cipher: Callable[[bytes, bytes, bytes], bytes]
    ) -> bytes:
        result = []
        for index, block in enumerate(blocks(data, 16)):
            if len(block) == 16:
                result.append(cipher(key, self._tweak(deoxys.TEXT, nonce, index), block))
            else:
                tweak = self._tweak(deoxys.TEXT + deoxys.PARTIAL, nonce, index)
                result.append(xor(block, self.cipher.encrypt(key, tweak, bytes(16))))
        return b"".join(result)

    def _tag(self, key: bytes, nonce: bytes, ad: bytes, plaintext: bytes) -> bytes:
        pieces, checksum = blocks(plaintext, 16), bytes(16)
        for block in pieces:
            checksum = xor(checksum, pad(block, 16))
        prefix = deoxys.TAG + (deoxys.PARTIAL if len(plaintext) % 16 else 0)
        sealed = self.cipher.encrypt(key, self._tweak(prefix, nonce, len(pieces)), checksum)
        return xor(sealed, deoxys.block_sum(self.cipher, key, deoxys.AD, ad))


def plan(direction: Direction, lengths: Lengths) -> Plan:
    """The AD comes after the text, when the checksum's register is free for its sum."""
    deoxys.check_lengths(lengths)
    tag = segment(Field.TAG, lengths) if direction is Direction.DECRYPT else ()
    nonce, text, ad = (segment(field, lengths) for field in (Field.NONCE, Field.TEXT, Field.AD))
    return Plan(nonce + text + ad + tag)
