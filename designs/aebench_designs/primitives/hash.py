"""What the model of a hash offers to the model of a mode."""

from typing import Protocol


class Hash(Protocol):
    @property
    def block_bytes(self) -> int:
        """The length to which HMAC fills its key."""

    @property
    def unit_bytes(self) -> int:
        """The length of every message is a multiple of this."""

    def digest(self, message: bytes, /) -> bytes: ...
