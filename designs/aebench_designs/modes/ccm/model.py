"""CCM: NIST SP 800-38C, with a 12-byte nonce, a 16-byte tag and AD's length in two bytes."""

from dataclasses import dataclass

from aebench_designs.common.octets import blocks, check_size, xor, zero_pad
from aebench_designs.models import BlockCipher
from aebench_designs.plans import Beat, Direction, Field, Kind, Lengths, Plan, segment

MAX_AD_BYTES = 0xFEFF
MAX_TEXT_BYTES = 2**24 - 1


def _check_lengths(ad_bytes: int, text_bytes: int) -> None:
    if ad_bytes > MAX_AD_BYTES:
        raise ValueError(f"this CCM takes up to {MAX_AD_BYTES} bytes of AD, not {ad_bytes}")
    if text_bytes > MAX_TEXT_BYTES:
        raise ValueError(f"this CCM takes up to {MAX_TEXT_BYTES} bytes of text, not {text_bytes}")


@dataclass(frozen=True)
class Ccm:
    cipher: BlockCipher

    nonce_bytes = 12
    tag_bytes = 16

    def __post_init__(self) -> None:
        if self.cipher.block_bytes != 16:
            raise ValueError(f"CCM needs blocks of 16 bytes, not {self.cipher.block_bytes}")

    @property
    def key_bytes(self) -> int:
        return self.cipher.key_bytes

    def encrypt(self, key: bytes, nonce: bytes, ad: bytes, plaintext: bytes, /) -> bytes:
        _check_lengths(len(ad), len(plaintext))
        return self._counter_mode(key, nonce, 1, plaintext) + self._tag(key, nonce, ad, plaintext)

    def decrypt(self, key: bytes, nonce: bytes, ad: bytes, sealed: bytes, /) -> bytes | None:
        ciphertext, tag = sealed[: -self.tag_bytes], sealed[-self.tag_bytes :]
        _check_lengths(len(ad), len(ciphertext))
        plaintext = self._counter_mode(key, nonce, 1, ciphertext)
        return plaintext if tag == self._tag(key, nonce, ad, plaintext) else None

    def _block(self, flags: int, nonce: bytes, number: int) -> bytes:
        """The layout of B0 and of the counter blocks: appendix A."""
        check_size("nonce", nonce, self.nonce_bytes)
        return bytes([flags]) + nonce + number.to_bytes(3)

    def _counter_mode(self, key: bytes, nonce: bytes, first: int, data: bytes) -> bytes:
        return b"".join(
            xor(block, self.cipher.encrypt(key, self._block(0x02, nonce, counter)))
            for counter, block in enumerate(blocks(data, 16), first)
        )

    def _tag(self, key: bytes, nonce: bytes, ad: bytes, plaintext: bytes) -> bytes:
        header = self._block(0x7A if ad else 0x3A, nonce, len(plaintext))
        if ad:
            header += zero_pad(len(ad).to_bytes(2) + ad, 16)
        mac = bytes(16)
        for block in blocks(header + zero_pad(plaintext, 16), 16):
            mac = self.cipher.encrypt(key, xor(mac, block))
        return self._counter_mode(key, nonce, 0, mac)


def plan(direction: Direction, lengths: Lengths) -> Plan:
    """The lengths come ahead of the data, so empty AD and empty text need no beat.

    AD comes behind the two bytes that state its length, in beats that end where CCM's blocks do.
    """
    _check_lengths(lengths.ad, lengths.text)
    beats = segment(Field.NONCE, lengths) + segment(Field.LENGTHS, lengths)
    if lengths.ad:
        beats += (Beat(Kind.LENGTHS, Field.LENGTHS, start=6, count=2, last=True),)
        beats += segment(Field.AD, lengths, first=14)
    if lengths.text:
        beats += segment(Field.TEXT, lengths)
    if direction is Direction.DECRYPT:
        beats += segment(Field.TAG, lengths)
    return Plan(beats)
