"""The frame of a model whose two directions are one computation, with the tag at its end."""

from abc import ABC, abstractmethod

from aebench_designs.common.octets import check_size
from aebench_designs.plans import Direction


class OnePass(ABC):
    key_bytes = 16
    nonce_bytes = 16
    tag_bytes = 16

    @abstractmethod
    def run(
        self, key: bytes, nonce: bytes, ad: bytes, text: bytes, direction: Direction
    ) -> tuple[bytes, bytes]:
        """The other form of the text, and the tag."""

    def encrypt(self, key: bytes, nonce: bytes, ad: bytes, plaintext: bytes, /) -> bytes:
        self._check(key, nonce)
        return b"".join(self.run(key, nonce, ad, plaintext, Direction.ENCRYPT))

    def decrypt(self, key: bytes, nonce: bytes, ad: bytes, sealed: bytes, /) -> bytes | None:
        self._check(key, nonce)
        size = self.tag_bytes
        plaintext, tag = self.run(key, nonce, ad, sealed[:-size], Direction.DECRYPT)
        return plaintext if tag == sealed[-size:] else None

    def _check(self, key: bytes, nonce: bytes) -> None:
        check_size("key", key, self.key_bytes)
        check_size("nonce", nonce, self.nonce_bytes)
