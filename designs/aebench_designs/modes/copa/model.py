"""AES-COPA v2, as its designers' reference code has it: a flag byte follows the tag."""

from collections.abc import Iterator

from aebench_designs.common.octets import blocks, check_size, xor
from aebench_designs.modes.two_layers.model import (
    ZERO,
    TwoLayers,
    ends_short,
    padded_blocks,
    times,
    total,
)
from aebench_designs.plans import Beat, Direction, Field, Kind, Lengths, Plan, segment


class Copa(TwoLayers):
    nonce_bytes = 16
    tag_bytes = 17  # The tag, and a byte that is 1 if the last block was padded.

    def encrypt(self, key: bytes, nonce: bytes, ad: bytes, plaintext: bytes, /) -> bytes:
        text, padded = padded_blocks(plaintext), ends_short(len(plaintext))
        v, sealed = self._first_v(key, nonce, ad), []
        masks = self._masks(key, len(text), padded)
        for block, (u, w) in zip([*text, total(text)], masks, strict=True):
            v = xor(v, self.cipher.encrypt(key, xor(block, u)))
            sealed.append(xor(self.cipher.encrypt(key, v), w))
        return b"".join(sealed) + bytes([padded])

    def decrypt(self, key: bytes, nonce: bytes, ad: bytes, sealed: bytes, /) -> bytes | None:
        if len(sealed) < 33 or len(sealed) % 16 != 1:
            return None
        ciphertext, padded = blocks(sealed[: -self.tag_bytes], 16), sealed[-1] == 1
        v, text = self._first_v(key, nonce, ad), b""
        masks = self._masks(key, len(ciphertext), padded)
        for block, (u, w) in zip(ciphertext, masks, strict=False):
            before, v = v, self.cipher.decrypt(key, xor(block, w))
            text += xor(self.cipher.decrypt(key, xor(v, before)), u)
        if padded:
            text = text.rstrip(b"\0")[:-1]
        return text if self.encrypt(key, nonce, ad, text) == sealed else None

    def _first_v(self, key: bytes, nonce: bytes, ad: bytes) -> bytes:
        check_size("nonce", nonce, self.nonce_bytes)
        subkey = self.cipher.encrypt(key, ZERO)
        *body, last = padded_blocks(ad + nonce)
        mask = times(3, times(3, times(3, subkey)))
        for block in body:
            last = xor(last, self.cipher.encrypt(key, xor(block, mask)))
            mask = times(2, mask)
        mask = times(5 if len(ad) % 16 else 3, mask)
        return xor(subkey, self.cipher.encrypt(key, xor(last, mask)))

    def _masks(self, key: bytes, count: int, padded: bool) -> Iterator[tuple[bytes, bytes]]:
        """The masks of plaintext and of ciphertext for `count` blocks, and then for the tag."""
        subkey = self.cipher.encrypt(key, ZERO)
        u, w = times(3, subkey), times(2, subkey)
        for _ in range(count - 1):
            yield u, w
            u, w = times(2, u), times(2, w)
        u = times(7 if padded else 1, u)
        yield u, w
        yield times(3, u), times(7, w)


def plan(direction: Direction, lengths: Lengths) -> Plan:
    """AD and nonce are one segment. The flag comes before the text, whose last mask it chooses.

    A block that has the end of the AD and the start of the nonce comes a byte at a time, which
    spares the core a shifter.
    """
    rest = lengths.ad % 16
    whole, borrowed = lengths.ad - rest, -lengths.ad % 16
    beats = [Beat(Kind.AD, Field.AD, start, 16) for start in range(0, whole, 16)]
    beats += [Beat(Kind.AD, Field.AD, start, 1) for start in range(whole, lengths.ad)]
    beats += [Beat(Kind.NONCE, Field.NONCE, start, 1) for start in range(borrowed)]
    beats.append(Beat(Kind.NONCE, Field.NONCE, borrowed, 16 - borrowed, last=True))
    text = segment(Field.TEXT, lengths)
    if direction is Direction.ENCRYPT:
        return Plan((*beats, *text))
    flag, tag = Beat(Kind.TAG, Field.TAG, 16, 1), Beat(Kind.TAG, Field.TAG, 0, 16, last=True)
    return Plan((*beats, flag, *text, tag))
