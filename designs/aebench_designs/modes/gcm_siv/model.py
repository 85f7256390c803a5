"""GCM-SIV: RFC 8452, for keys of 128 bits."""

from dataclasses import dataclass, replace

from aebench_designs.common.octets import blocks, check_size, xor, zero_pad
from aebench_designs.models import BlockCipher
from aebench_designs.plans import Beat, Direction, Field, Kind, Lengths, Plan, segment

MAX_BYTES = 2**36
_POLYNOMIAL = 1 << 128 | 1 << 127 | 1 << 126 | 1 << 121 | 1


def polyval(key: bytes, data: bytes) -> bytes:
    """The hash of whole blocks: section 3. Each product is divided by x once for each bit."""
    factor, digest = int.from_bytes(key, "little"), 0
    for block in blocks(data, 16):
        total, digest = digest ^ int.from_bytes(block, "little"), 0
        for power in range(128):
            digest ^= factor if total >> power & 1 else 0
            digest = (digest ^ _POLYNOMIAL if digest & 1 else digest) >> 1
    return digest.to_bytes(16, "little")


@dataclass(frozen=True)
class GcmSiv:
    cipher: BlockCipher

    key_bytes = 16
    nonce_bytes = 12
    tag_bytes = 16

    def __post_init__(self) -> None:
        block, key = self.cipher.block_bytes, self.cipher.key_bytes
        if (block, key) != (16, 16):
            raise ValueError(f"GCM-SIV needs blocks and keys of 16 bytes, not {block} and {key}")

    def encrypt(self, key: bytes, nonce: bytes, ad: bytes, plaintext: bytes, /) -> bytes:
        hash_key, text_key = self._derive(key, nonce)
        tag = self._tag(hash_key, text_key, nonce, ad, plaintext)
        return self._counter_mode(text_key, tag, plaintext) + tag

    def decrypt(self, key: bytes, nonce: bytes, ad: bytes, sealed: bytes, /) -> bytes | None:
        if len(sealed) < self.tag_bytes:
            return None
        hash_key, text_key = self._derive(key, nonce)
        tag = sealed[-self.tag_bytes :]
        plaintext = self._counter_mode(text_key, tag, sealed[: -self.tag_bytes])
        return plaintext if tag == self._tag(hash_key, text_key, nonce, ad, plaintext) else None

    def _derive(self, key: bytes, nonce: bytes) -> list[bytes]:
        check_size("nonce", nonce, self.nonce_bytes)
        halves = (self.cipher.encrypt(key, i.to_bytes(4, "little") + nonce)[:8] for i in range(4))
        return blocks(b"".join(halves), 16)

    def _tag(self, hash_key: bytes, text_key: bytes, nonce: bytes, ad: bytes, text: bytes) -> bytes:
        lengths = b"".join((8 * len(data)).to_bytes(8, "little") for data in (ad, text))
        digest = polyval(hash_key, zero_pad(ad, 16) + zero_pad(text, 16) + lengths)
        digest = xor(digest, zero_pad(nonce, 16))
        return self.cipher.encrypt(text_key, digest[:15] + bytes([digest[15] & 0x7F]))

    def _counter_mode(self, key: bytes, tag: bytes, data: bytes) -> bytes:
        first, rest = int.from_bytes(tag[:4], "little"), tag[4:15] + bytes([tag[15] | 0x80])
        return b"".join(
            xor(block, self.cipher.encrypt(key, (counter % 2**32).to_bytes(4, "little") + rest))
            for counter, block in enumerate(blocks(data, 16), first)
        )


def serial_plan(direction: Direction, lengths: Lengths) -> Plan:
    """The host repeats the nonce for the hash key, for the text key and for the tag."""
    nonce = segment(Field.NONCE, lengths)
    if direction is Direction.DECRYPT:
        tag = segment(Field.TAG, lengths)
        return Plan(nonce + nonce + tag + _hashed(lengths, Kind.TEXT) + nonce + tag)
    first_pass = nonce + _hashed(lengths, Kind.PREVIEW) + nonce + nonce
    tag_first = ((lengths.text, GcmSiv.tag_bytes), (0, lengths.text))
    return Plan(first_pass + segment(Field.TEXT, lengths), tag_first)


def two_message_plan(direction: Direction, lengths: Lengths) -> Plan:
    """The same beats. Those of an encryption lead until the nonce for the text key, now the last.

    A decryption needs the cipher and the multiplier all along, so it shares them with nothing.
    """
    plan = serial_plan(direction, lengths)
    if direction is Direction.DECRYPT:
        return replace(plan, exclusive=True)
    return replace(plan, lead=max(i for i, b in enumerate(plan.beats) if b.kind is Kind.NONCE))


def _hashed(lengths: Lengths, text_kind: Kind) -> tuple[Beat, ...]:
    """One beat for each block that POLYVAL takes, so none for an empty field."""
    for name, size in (("AD", lengths.ad), ("text", lengths.text)):
        if size > MAX_BYTES:
            raise ValueError(f"GCM-SIV takes up to {MAX_BYTES} bytes of {name}, not {size}")
    beats = segment(Field.AD, lengths) + segment(Field.TEXT, lengths, kind=text_kind)
    return tuple(beat for beat in beats + segment(Field.LENGTHS, lengths) if beat.count)
