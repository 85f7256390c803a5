"""What the model of a tweakable block cipher offers to the model of a mode."""

from typing import Protocol


class TweakableCipher(Protocol):
    @property
    def key_bytes(self) -> int: ...

    @property
    def tweak_bytes(self) -> int: ...

    @property
    def block_bytes(self) -> int: ...

    def encrypt(self, key: bytes, tweak: bytes, block: bytes, /) -> bytes: ...

    def decrypt(self, key: bytes, tweak: bytes, block: bytes, /) -> bytes: ...
