"""OTR v3 with parallel AD, a 12-byte nonce and a 16-byte tag."""

from dataclasses import dataclass
from functools import partial

from aebench_designs.common.octets import blocks, check_size, xor
from aebench_designs.models import BlockCipher
from aebench_designs.modes.doubling.model import double, pad

_ZERO = bytes(16)


def _times(factor: int, block: bytes) -> bytes:
    """The product with a small polynomial, such as 3 for x + 1."""
    rest = _times(factor >> 1, double(block)) if factor > 1 else _ZERO
    return xor(rest, block) if factor & 1 else rest


@dataclass(frozen=True)
class Otr:
    cipher: BlockCipher

    nonce_bytes = 12
    tag_bytes = 16

    def __post_init__(self) -> None:
        if self.cipher.block_bytes != 16:
            raise ValueError(f"OTR needs blocks of 16 bytes, not {self.cipher.block_bytes}")

    @property
    def key_bytes(self) -> int:
        return self.cipher.key_bytes

    def encrypt(self, key: bytes, nonce: bytes, ad: bytes, plaintext: bytes, /) -> bytes:
        ciphertext, tag = self._crypt(key, nonce, plaintext, decrypt=False)
        return ciphertext + xor(tag, self._hash(key, ad))

    def decrypt(self, key: bytes, nonce: bytes, ad: bytes, sealed: bytes, /) -> bytes | None:
        plaintext, tag = self._crypt(key, nonce, sealed[: -self.tag_bytes], decrypt=True)
        return plaintext if sealed[-self.tag_bytes :] == xor(tag, self._hash(key, ad)) else None

    def _masked(self, key: bytes, mask: bytes, factor: int, data: bytes) -> bytes:
        return self.cipher.encrypt(key, xor(_times(factor, mask), pad(data, 16)))

    def _hash(self, key: bytes, ad: bytes) -> bytes:
        if not ad:
            return _ZERO
        *whole, last = blocks(ad, 16)
        mask, total = self.cipher.encrypt(key, _ZERO), pad(last, 16)
        for block in whole:
            total, mask = xor(total, self._masked(key, mask, 1, block)), double(mask)
        return self._masked(key, mask, 5 if len(last) == 16 else 3, total)

    def _crypt(self, key: bytes, nonce: bytes, data: bytes, decrypt: bool) -> tuple[bytes, bytes]:
        """The other text, and the text's share of the tag."""
        check_size("nonce", nonce, self.nonce_bytes)
        masked = partial(self._masked, key)
        mask = self.cipher.encrypt(key, b"\0\0\0\1" + nonce)
        *pairs, last = blocks(data, 32) or [b""]
        result, total = [], _ZERO
        for pair in pairs:
            first = xor(pair[16:], masked(mask, 3 if decrypt else 1, pair[:16]))
            second = xor(pair[:16], masked(mask, 1 if decrypt else 3, first))
            result += [first, second]
            total, mask = xor(total, second if decrypt else pair[16:]), double(mask)

        head, tail = last[:16], last[16:]
        if not tail:
            result.append(xor(head, masked(mask, 1, _ZERO)))
            total = xor(total, pad(result[-1] if decrypt else head, 16))
        else:
            plain_head = xor(head, masked(mask, 3, tail)) if decrypt else head
            stream = masked(mask, 1, plain_head)
            cipher_tail = tail if decrypt else xor(tail, stream)
            result.append(plain_head if decrypt else xor(head, masked(mask, 3, cipher_tail)))
            result.append(xor(tail, stream))
            total, mask = xor(total, xor(stream, pad(cipher_tail, 16))), _times(3, mask)
        return b"".join(result), masked(mask, 7 if len(last) in (16, 32) else 5, total)
