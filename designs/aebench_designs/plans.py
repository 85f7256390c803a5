"""How the host cuts one operation into the beats of the `stream` interface.

A plan is made from lengths alone. It can split, order and repeat the data and state its length,
but it cannot pad or compute.
"""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, IntEnum


class Direction(Enum):
    ENCRYPT = "encryption"
    DECRYPT = "decryption"


class Kind(IntEnum):
    """The values of `in_type_i` and `out_type_o`; `stream_pkg::kind_e` is the RTL's copy."""

    NONCE = 0
    AD = 1
    TEXT = 2
    TAG = 3
    LENGTHS = 4
    PREVIEW = 5  # Text in a pass that gives no output.
    VERDICT = 7


class Field(Enum):
    """The byte strings from which beats are cut."""

    NONCE = "nonce"
    AD = "ad"
    TEXT = "text"  # The plaintext when encrypting, the ciphertext when decrypting.
    TAG = "tag"  # The last `tag_bytes` of what encryption gave; empty when encrypting.
    SEALED = "sealed"  # TEXT and TAG as one string, for an algorithm with no separable tag.
    LENGTHS = "lengths"  # The byte counts of AD and text, each a big-endian 64-bit number.


@dataclass(frozen=True)
class Lengths:
    """The bytes in a full beat, and in each field of one operation."""

    block: int
    nonce: int
    ad: int
    text: int
    tag: int

    def of(self, field: Field) -> int:
        if field is Field.SEALED:
            return self.text + self.tag
        return 16 if field is Field.LENGTHS else int(getattr(self, field.value))


@dataclass(frozen=True)
class Beat:
    """One transfer: `count` bytes of `field`, from offset `start`."""

    kind: Kind
    field: Field
    start: int
    count: int
    last: bool = False
    next_last: bool = False


@dataclass(frozen=True)
class Plan:
    """The input beats of one operation, and the layout of its output.

    `layout` is for a core whose output is out of order. It lists (offset, count) pieces of the
    result, in the order in which they leave the core. `marks_tag` is false for an algorithm whose
    tag cannot be told from its ciphertext, so that no output beat has the type TAG.

    `lead` is for a core that works on two messages at once. The host may send so many of the first
    beats in between the previous operation's later ones, and they must cause no output. An
    operation that needs the whole core is `exclusive`: the next one's lead waits for its last beat.
    """

    beats: tuple[Beat, ...]
    layout: tuple[tuple[int, int], ...] | None = None
    marks_tag: bool = True
    lead: int = 0
    exclusive: bool = False


Planner = Callable[[Direction, Lengths], Plan]


def segment(
    field: Field,
    lengths: Lengths,
    *,
    kind: Kind | None = None,
    first: int | None = None,
    reverse: bool = False,
) -> tuple[Beat, ...]:
    """A whole field as beats of one block each; an empty field is one beat of no bytes.

    `first` shortens the first beat, to align those after it. `reverse` sends the last block first.
    """
    if kind is None:
        kind = Kind.TEXT if field is Field.SEALED else Kind[field.name]
    size = lengths.of(field)
    cuts = [0, *range(first or lengths.block, size, lengths.block), size]
    pieces = [(cuts[i], cuts[i + 1] - cuts[i]) for i in range(len(cuts) - 1)]
    if reverse:
        pieces.reverse()
    return tuple(
        Beat(
            kind,
            field,
            start,
            count,
            last=index == len(pieces) - 1,
            next_last=index == len(pieces) - 2,
        )
        for index, (start, count) in enumerate(pieces)
    )


def default_plan(direction: Direction, lengths: Lengths) -> Plan:
    """Nonce, AD, text and, when decrypting, the tag."""
    fields = [Field.NONCE, Field.AD, Field.TEXT]
    if direction is Direction.DECRYPT:
        fields.append(Field.TAG)
    return Plan(tuple(beat for field in fields for beat in segment(field, lengths)))
