"""What the host asks of a core, and how it behaves while asking."""

from enum import Enum

from pydantic import Field

from aebench.catalog.manifest import Segment, Waiver
from aebench.errors import Message
from aebench.schema import Value
from aebench_designs import Direction

Shape = tuple[bool, bool]  # Whether there is any AD, and any text.


class Operation(Value):
    """One message; for a bare cipher, a run of blocks."""

    label: Message
    key: bytes
    decrypt: bool = False
    nonce: bytes = b""
    ad: bytes = b""
    data: bytes  # The plaintext, or the ciphertext with its tag.
    expected: bytes | None  # None for a forgery, and for an encryption whose result is not known.
    result_bytes: int | None = None  # Of such an encryption, if that much is known.
    cuts: dict[Segment, tuple[int, ...]] = Field(default_factory=dict)  # As in a Vector.
    # Once the core has taken this share of the input, the host resets it.
    reset_after: float | None = None
    follows: bool = False  # It only makes the one before it end: see followers.py.

    @property
    def shape(self) -> Shape:
        return bool(self.ad), bool(self.data)

    @property
    def direction(self) -> Direction:
        return Direction.DECRYPT if self.decrypt else Direction.ENCRYPT

    @property
    def question(self) -> tuple[bytes, bytes, bytes, bytes]:
        return self.key, self.nonce, self.ad, self.data

    def inverse(self) -> "Operation":
        assert self.expected is not None
        changes = {"decrypt": not self.decrypt, "data": self.expected, "expected": self.data}
        return self.model_copy(update=changes)


class Manner(Enum):
    """How the host drives the handshakes. Only QUIET keeps idle and unused inputs from noise."""

    QUIET = "quiet"  # Back to back.
    EAGER = "eager"  # Back to back.
    SPACED = "spaced"  # Each operation begins in the cycle after the last one's end.
    STALLING = "stalling"  # Random pauses on both sides.
    RELUCTANT = "reluctant"  # Ready rises only after valid has.


class Scene(Value):
    title: Message
    manner: Manner
    operations: tuple[Operation, ...]
    takes_followers: bool = True


class Check(Scene):
    """One of the tests of a core. Each runs by itself, from power-up."""

    waiver: Waiver | None = None  # The name by which a manifest may waive it.
    needs: tuple[Waiver, ...] = ()  # It is left out if one of these has failed, as it would too.
    on_netlist: bool = True

    def starting_at(self, start: int) -> "Check":
        return self.model_copy(update={"operations": self.operations[start:]})
