"""What the object behind a manifest's `model` key must offer."""

from typing import Protocol, runtime_checkable


@runtime_checkable
class BlockCipher(Protocol):
    """The model of a core with the `cipher` interface, and the argument of a mode's model."""

    @property
    def key_bytes(self) -> int: ...

    @property
    def block_bytes(self) -> int: ...

    def encrypt(self, key: bytes, block: bytes, /) -> bytes: ...

    def decrypt(self, key: bytes, block: bytes, /) -> bytes: ...


@runtime_checkable
class Aead(Protocol):
    """The model of a core with the `stream` interface."""

    @property
    def key_bytes(self) -> int: ...

    @property
    def nonce_bytes(self) -> int: ...

    @property
    def tag_bytes(self) -> int: ...

    def encrypt(self, key: bytes, nonce: bytes, ad: bytes, plaintext: bytes, /) -> bytes:
        """The ciphertext, followed by the tag."""

    def decrypt(self, key: bytes, nonce: bytes, ad: bytes, sealed: bytes, /) -> bytes | None:
        """The plaintext of what `encrypt` returned, or None if it is not authentic."""
