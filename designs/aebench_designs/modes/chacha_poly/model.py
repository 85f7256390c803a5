"""AEAD_CHACHA20_POLY1305: RFC 8439, section 2.8."""

import struct
from collections.abc import Callable
from dataclasses import dataclass

from aebench_designs.common.octets import blocks, check_size, xor, zero_pad
from aebench_designs.modes.poly1305.model import poly1305


@dataclass(frozen=True)
class ChaChaPoly:
    block_function: Callable[[bytes, bytes], bytes]  # Of a key, and a counter with the nonce.

    key_bytes = 32
    nonce_bytes = 12
    tag_bytes = 16

    def encrypt(self, key: bytes, nonce: bytes, ad: bytes, plaintext: bytes, /) -> bytes:
        ciphertext = self._stream(key, nonce, 1, plaintext)
        return ciphertext + self._tag(key, nonce, ad, ciphertext)

    def decrypt(self, key: bytes, nonce: bytes, ad: bytes, sealed: bytes, /) -> bytes | None:
        ciphertext, tag = sealed[: -self.tag_bytes], sealed[-self.tag_bytes :]
        if tag != self._tag(key, nonce, ad, ciphertext):
            return None
        return self._stream(key, nonce, 1, ciphertext)

    def _stream(self, key: bytes, nonce: bytes, first: int, data: bytes) -> bytes:
        check_size("key", key, self.key_bytes)
        check_size("nonce", nonce, self.nonce_bytes)
        return b"".join(
            xor(block, self.block_function(key, counter.to_bytes(4, "little") + nonce))
            for counter, block in enumerate(blocks(data, 64), first)
        )

    def _tag(self, key: bytes, nonce: bytes, ad: bytes, ciphertext: bytes) -> bytes:
        lengths = struct.pack("<QQ", len(ad), len(ciphertext))
        message = zero_pad(ad, 16) + zero_pad(ciphertext, 16) + lengths
        return poly1305(self._stream(key, nonce, 0, bytes(32)), message)
