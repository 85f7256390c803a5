"""The AEAD mode of Minalpher v1.1, and the plan of its core."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from aebench_designs.common.octets import blocks, check_size, xor, zero_pad
from aebench_designs.modes.doubling.model import pad
from aebench_designs.plans import Direction, Field, Lengths, Plan, segment

BLOCK_BYTES = 32

Bijection = Callable[[bytes], bytes]


def _times_y(mask: bytes) -> bytes:
    """Modulo y^32 + y^3 + y^2 + x, over GF(2^8) modulo x^8 + x^7 + x^5 + x + 1."""
    top = mask[0]
    doubled = top << 1 ^ (0x1A3 if top >> 7 else 0)
    return mask[1:29] + bytes([mask[29] ^ top, mask[30] ^ top, mask[31], doubled])


def _times_y_plus_1(mask: bytes) -> bytes:
    return xor(_times_y(mask), mask)


def _masked(permute: Bijection, mask: bytes, block: bytes) -> bytes:
    return xor(permute(xor(block, mask)), mask)


@dataclass(frozen=True)
class Minalpher:
    forward: Bijection
    backward: Bijection

    key_bytes = 16
    nonce_bytes = 13
    tag_bytes = 16

    def encrypt(self, key: bytes, nonce: bytes, ad: bytes, plaintext: bytes, /) -> bytes:
        padded = blocks(zero_pad(plaintext + b"\x80", BLOCK_BYTES), BLOCK_BYTES)
        masks = self._text_masks(key, nonce, len(padded))
        ciphertext = [_masked(self.forward, *pair) for pair in zip(masks, padded, strict=True)]
        return b"".join(ciphertext) + self._tag(key, ad, masks, ciphertext)

    def decrypt(self, key: bytes, nonce: bytes, ad: bytes, sealed: bytes, /) -> bytes | None:
        ciphertext = blocks(sealed[: -self.tag_bytes], BLOCK_BYTES)
        masks = self._text_masks(key, nonce, len(ciphertext))
        if not ciphertext or len(ciphertext[-1]) != BLOCK_BYTES:
            return None
        if sealed[-self.tag_bytes :] != self._tag(key, ad, masks, ciphertext):
            return None
        *whole, last = (_masked(self.backward, *p) for p in zip(masks, ciphertext, strict=True))
        last = last.rstrip(b"\0")
        return b"".join(whole) + last[:-1] if last.endswith(b"\x80") else None

    def _first_mask(self, key: bytes, tail: bytes) -> bytes:
        check_size("key", key, self.key_bytes)
        return xor(self.forward(key + tail), key + tail)

    def _text_masks(self, key: bytes, nonce: bytes, count: int) -> list[bytes]:
        """The odd powers of y; the even ones mask the ciphertext for the tag."""
        check_size("nonce", nonce, self.nonce_bytes)
        masks = [_times_y(self._first_mask(key, b"\x40\0\0" + nonce))]
        while len(masks) < count:
            masks.append(_times_y(_times_y(masks[-1])))
        return masks

    def _hash(self, key: bytes, ad: bytes) -> bytes:
        total = bytes(BLOCK_BYTES)
        if not ad:
            return total
        mask = self._first_mask(key, bytes(16))
        *whole, last = blocks(ad, BLOCK_BYTES)
        for block in whole:
            mask = _times_y(mask)
            total = xor(total, _masked(self.forward, mask, block))
        for _ in range(1 if len(last) == BLOCK_BYTES else 2):
            mask = _times_y_plus_1(mask)
        return _masked(self.forward, mask, xor(total, pad(last, BLOCK_BYTES)))

    def _tag(self, key: bytes, ad: bytes, masks: list[bytes], ciphertext: list[bytes]) -> bytes:
        total = xor(self._hash(key, ad), ciphertext[-1])
        for mask, block in zip(masks[:-1], ciphertext[:-1], strict=True):
            total = xor(total, _masked(self.forward, _times_y(mask), block))
        return _masked(self.forward, _times_y_plus_1(masks[-1]), total)[: self.tag_bytes]


def plan(direction: Direction, lengths: Lengths) -> Plan:
    """The AD needs no nonce and comes first, so one register holds the masks of both parts.

    A plaintext always ends in a short beat, which after whole blocks has no bytes.
    """
    head = segment(Field.AD, lengths) + segment(Field.NONCE, lengths)
    if direction is Direction.DECRYPT:
        return Plan(head + segment(Field.TEXT, lengths) + segment(Field.TAG, lengths))
    *whole, last = segment(Field.TEXT, replace(lengths, text=lengths.text + 1))
    return Plan((*head, *whole, replace(last, count=last.count - 1)))
