"""Deoxys-II v1.41, and its forerunner Deoxys= v1.3."""

from dataclasses import dataclass

from aebench_designs.common.octets import blocks, xor
from aebench_designs.modes.deoxys import model as deoxys
from aebench_designs.plans import Beat, Direction, Field, Kind, Lengths, Plan, segment
from aebench_designs.primitives.tweakable import TweakableCipher


@dataclass(frozen=True)
class DeoxysII:
    """Version 1.41."""

    cipher: TweakableCipher

    nonce_bytes = 15
    tag_bytes = 16

    def __post_init__(self) -> None:
        deoxys.check_cipher(self.cipher)

    @property
    def key_bytes(self) -> int:
        return self.cipher.key_bytes

    def encrypt(self, key: bytes, nonce: bytes, ad: bytes, plaintext: bytes, /) -> bytes:
        number = deoxys.nonce_number(nonce, self.nonce_bytes)
        tag = self._tag(key, number, ad, plaintext)
        return self._crypt(key, number, tag, plaintext) + tag

    def decrypt(self, key: bytes, nonce: bytes, ad: bytes, sealed: bytes, /) -> bytes | None:
        number = deoxys.nonce_number(nonce, self.nonce_bytes)
        ciphertext, tag = sealed[: -self.tag_bytes], sealed[-self.tag_bytes :]
        plaintext = self._crypt(key, number, tag, ciphertext)
        return plaintext if tag == self._tag(key, number, ad, plaintext) else None

    def _tag(self, key: bytes, nonce: int, ad: bytes, plaintext: bytes) -> bytes:
        of_ad = deoxys.block_sum(self.cipher, key, deoxys.AD, ad)
        of_text = deoxys.block_sum(self.cipher, key, deoxys.TEXT, plaintext)
        return self._seal(key, nonce, xor(of_ad, of_text))

    def _crypt(self, key: bytes, nonce: int, tag: bytes, data: bytes) -> bytes:
        result = []
        for index, block in enumerate(blocks(data, 16)):
            tweak = (self._count(int.from_bytes(tag), index) | 1 << 127).to_bytes(16)
            result.append(xor(block, self.cipher.encrypt(key, tweak, nonce.to_bytes(16))))
        return b"".join(result)

    def _seal(self, key: bytes, nonce: int, total: bytes) -> bytes:
        return self.cipher.encrypt(key, deoxys.tweak(deoxys.TAG, nonce), total)

    def _count(self, tag: int, index: int) -> int:
        return tag ^ index


class DeoxysIIV13(DeoxysII):
    """The nonce is a whole block and joins the sum, and the counter adds."""

    nonce_bytes = 16

    def _seal(self, key: bytes, nonce: int, total: bytes) -> bytes:
        for prefix in (3, 7):
            term = self.cipher.encrypt(key, deoxys.tweak(prefix, 0), nonce.to_bytes(16))
            total = xor(total, term)
        return self.cipher.encrypt(key, deoxys.tweak(deoxys.TAG, 0), total)

    def _count(self, tag: int, index: int) -> int:
        return (tag + index) % (1 << 128)


def plan(direction: Direction, lengths: Lengths) -> Plan:
    """Two beats for each block of text: itself twice, or in decryption the nonce and itself."""
    return _plan(direction, lengths, overlap=False)


def two_message_plan(direction: Direction, lengths: Lengths) -> Plan:
    """The same beats. Those of the first pass may come while the previous message is at work."""
    return _plan(direction, lengths, overlap=True)


def _plan(direction: Direction, lengths: Lengths, *, overlap: bool) -> Plan:
    deoxys.check_lengths(lengths)
    first, nonce, text = (segment(field, lengths) for field in (Field.AD, Field.NONCE, Field.TEXT))
    if direction is Direction.ENCRYPT:
        first += segment(Field.TEXT, lengths, kind=Kind.PREVIEW)
        tag_first = ((lengths.text, DeoxysII.tag_bytes), (0, lengths.text))
        return Plan(first + nonce + text, layout=tag_first, lead=len(first) if overlap else 0)
    tag = segment(Field.TAG, lengths)
    body: tuple[Beat, ...] = ()
    if lengths.text:
        body = tag + tuple(beat for block in text for beat in (*nonce, block))
    return Plan(first + body + nonce + tag, lead=len(first) if overlap else 0)
