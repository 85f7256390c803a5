"""What the model of a permutation offers to the model of a mode."""

from typing import Protocol


class Permutation(Protocol):
    """A permutation of the integers below 2 ** `state_bits`.

    The rate is at the low end. Bytes enter and leave it little-endian, so the first byte of a block
    meets the lowest eight bits.
    """

    @property
    def state_bits(self) -> int: ...

    def permute(self, state: int, /) -> int: ...


def permuted(permutation: Permutation, state: bytes) -> bytes:
    """The permutation of a state that is given as bytes."""
    return permutation.permute(int.from_bytes(state, "little")).to_bytes(len(state), "little")
