"""COLM0 v1, as its designers' reference code has it."""

from collections.abc import Iterator

from aebench_designs.common.octets import blocks, check_size, xor
from aebench_designs.modes.doubling.model import pad
from aebench_designs.modes.two_layers.model import (
    ZERO,
    TwoLayers,
    ends_short,
    padded_blocks,
    times,
    total,
)
from aebench_designs.plans import Beat, Direction, Field, Kind, Lengths, Plan, segment


class Colm(TwoLayers):
    nonce_bytes = 8
    tag_bytes = 16  # By so much the ciphertext is longer than the plaintext.

    def encrypt(self, key: bytes, nonce: bytes, ad: bytes, plaintext: bytes, /) -> bytes:
        text = padded_blocks(plaintext)
        w, sealed = self._first_w(key, nonce, ad), []
        steps = [*text[:-1], total(text), total(text)]
        for block, u in zip(steps, self._masks(key, len(plaintext)), strict=True):
            x = self.cipher.encrypt(key, xor(block, u))
            sealed.append(xor(self.cipher.encrypt(key, xor(x, times(3, w))), times(5, u)))
            w = xor(x, times(2, w))
        return b"".join(sealed)[: len(plaintext) + self.tag_bytes]

    def decrypt(self, key: bytes, nonce: bytes, ad: bytes, sealed: bytes, /) -> bytes | None:
        if (size := len(sealed) - self.tag_bytes) < 0:
            return None
        w, steps = self._first_w(key, nonce, ad), []
        *masks, _ = self._masks(key, size)
        for block, u in zip(blocks(sealed, 16), masks, strict=False):
            y = self.cipher.decrypt(key, xor(block, times(5, u)))
            steps.append(xor(self.cipher.decrypt(key, xor(y, times(3, w))), u))
            w = xor(y, w)
        text = b"".join([*steps[:-1], total(steps)])[:size]
        return text if self.encrypt(key, nonce, ad, text) == sealed else None

    def _first_w(self, key: bytes, nonce: bytes, ad: bytes) -> bytes:
        check_size("nonce", nonce, self.nonce_bytes)
        mask = times(3, self.cipher.encrypt(key, ZERO))
        w = self.cipher.encrypt(key, xor(nonce + bytes(8), mask))
        for block in blocks(ad, 16):
            mask = times(2 if len(block) == 16 else 7, mask)
            w = xor(w, self.cipher.encrypt(key, xor(pad(block, 16), mask)))
        return w

    def _masks(self, key: bytes, size: int) -> Iterator[bytes]:
        """The plaintext's mask in each step for `size` bytes; the ciphertext's is five times it."""
        u = self.cipher.encrypt(key, ZERO)
        for _ in range((size - 1) // 16):
            yield (u := times(2, u))
        u = times(7, times(7 if ends_short(size) else 1, u))
        yield u
        yield times(2, u)


def plan(direction: Direction, lengths: Lengths) -> Plan:
    """The ciphertext is cut into blocks, with no regard to where the last 16 bytes begin.

    Its last piece is as long as the plaintext's, and so chooses the masks of the block before it.
    It is therefore previewed ahead of that block.
    """
    head = segment(Field.NONCE, lengths) + segment(Field.AD, lengths)
    text = segment(Field.TEXT, lengths)
    if direction is Direction.ENCRYPT:
        return Plan(head + text, marks_tag=False)
    *body, last = text
    ending = (
        Beat(Kind.PREVIEW, Field.SEALED, last.start + 16, last.count, last=True),
        Beat(Kind.TEXT, Field.SEALED, last.start, 16, next_last=True),
        Beat(Kind.TEXT, Field.SEALED, last.start + 16, last.count, last=True),
    )
    return Plan((*head, *body, *ending), marks_tag=False)
