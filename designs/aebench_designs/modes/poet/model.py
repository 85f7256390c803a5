"""POET v2 over a 128-bit cipher and a keyed hash of one block, with no intermediate tags."""

from collections.abc import Callable
from dataclasses import dataclass

from aebench_designs.common.octets import blocks, check_size, xor, zero_pad
from aebench_designs.models import BlockCipher
from aebench_designs.plans import Beat, Direction, Field, Kind, Lengths, Plan, segment


class Chains:
    """The values X and Y, above and below the cipher, which start from the header's digest."""

    def __init__(self, mode: "Poet", key: bytes, nonce: bytes, ad: bytes) -> None:
        self.cipher, self.keyed_hash = mode.cipher, mode.keyed_hash
        check_size("nonce", nonce, Poet.nonce_bytes)
        self.key, first_mask, self.hash_key = (
            self.cipher.encrypt(key, i.to_bytes(16)) for i in range(3)
        )
        mask, total = int.from_bytes(first_mask), bytes(16)
        for block in blocks(zero_pad(bytes(16) + ad + nonce + b"\x80", 16), 16):
            total = xor(total, self.cipher.encrypt(self.key, xor(block, mask.to_bytes(16))))
            mask = mask >> 1 ^ (0xE1 << 120 if mask & 1 else 0)
        self.tau = self.x = self.cipher.encrypt(self.key, total)
        self.y = xor(self.tau, (1).to_bytes(16))

    def length_mask(self, size: int) -> bytes:
        return self.cipher.encrypt(self.key, (8 * size).to_bytes(16, "little"))

    def encrypt(self, block: bytes, mask: bytes = bytes(16)) -> bytes:
        self.x = xor(self.keyed_hash(self.hash_key, self.x), xor(block, mask))
        hashed, self.y = (
            self.keyed_hash(self.hash_key, self.y),
            self.cipher.encrypt(self.key, self.x),
        )
        return xor(xor(hashed, self.y), mask)

    def decrypt(self, block: bytes, mask: bytes = bytes(16)) -> bytes:
        self.y = xor(self.keyed_hash(self.hash_key, self.y), xor(block, mask))
        hashed, self.x = (
            self.keyed_hash(self.hash_key, self.x),
            self.cipher.decrypt(self.key, self.y),
        )
        return xor(xor(hashed, self.x), mask)

    def final(self) -> bytes:
        """The block from which the tag takes its last bytes."""
        return xor(self.encrypt(self.tau), self.tau)


@dataclass(frozen=True)
class Poet:
    cipher: BlockCipher
    keyed_hash: Callable[[bytes, bytes], bytes]

    key_bytes = 16
    nonce_bytes = 16
    tag_bytes = 16

    def encrypt(self, key: bytes, nonce: bytes, ad: bytes, plaintext: bytes, /) -> bytes:
        chains = Chains(self, key, nonce, ad)
        *body, last = blocks(plaintext, 16) or [b""]
        sealed = b"".join(map(chains.encrypt, body))
        sealed += chains.encrypt((last + chains.tau)[:16], chains.length_mask(len(plaintext)))
        return sealed + chains.final()[: len(last)]

    def decrypt(self, key: bytes, nonce: bytes, ad: bytes, sealed: bytes, /) -> bytes | None:
        if (size := len(sealed) - self.tag_bytes) < 0:
            return None
        chains = Chains(self, key, nonce, ad)
        *body, last, rest = blocks(sealed, 16) + ([] if size else [b""])
        text = b"".join(map(chains.decrypt, body))
        text += chains.decrypt(last, chains.length_mask(size))
        check = text[size:] + rest
        expected = chains.tau[: 16 - len(rest)] + chains.final()
        return text[:size] if check == expected[:16] else None


def plan(direction: Direction, lengths: Lengths) -> Plan:
    """The lengths come before the last block of text, whose mask they give."""
    ad = segment(Field.AD, lengths) if lengths.ad else ()
    header = ad + _filling(Field.NONCE, lengths.ad % 16)
    *body, last = segment(Field.TEXT, lengths)
    tag = _filling(Field.TAG, last.count) if direction is Direction.DECRYPT else ()
    return Plan((*header, *body, *segment(Field.LENGTHS, lengths), last, *tag), marks_tag=False)


def _filling(field: Field, used: int) -> tuple[Beat, ...]:
    """A field of 16 bytes that follows `used` bytes of a block.

    It fills that block a byte at a time, which spares the core a shifter, or all at once if the
    block is empty. The last beat has the bytes for the next block, which may be none.
    """
    kind, room = Kind[field.name], 16 - used
    pieces = [(start, 1) for start in range(room)] if used else [(0, 16)]
    beats = [Beat(kind, field, start, count) for start, count in pieces]
    return (*beats, Beat(kind, field, room, used, last=True))
