"""The tests of a core, but for that of forgeries."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from random import Random

from aebench.catalog.manifest import Waiver
from aebench.catalog.vectors import KnownAnswers, Vector
from aebench.errors import DesignError, Message
from aebench.simulation.operations import Check, Manner, Operation
from aebench.simulation.reference import Question, Reference

# Twice past a block counter's low byte.
LONG_BLOCKS = 515
_RESETS = 24
_FIFO_SPARE_BYTES = 64  # For a core that stores more than the AD and the text.


def known_answer_check(reference: Reference, kat: KnownAnswers) -> Check:
    """Every record in both directions. The model, if any, must agree with each."""
    operations = []
    for vector in kat.vectors:
        encryption = _from_vector(reference, kat.file, vector)
        decryption = encryption.inverse()
        rejection = decryption.model_copy(update={"expected": None})
        for operation in (encryption, decryption) if vector.authentic else (rejection,):
            _check_model(reference, operation)
            operations.append(operation)
    return Check(title=Message("known answers"), manner=Manner.EAGER, operations=tuple(operations))


def round_trip_check(
    reference: Reference, known: Mapping[Question, bytes], but: Operation
) -> Check:
    """For a design without a model, whose RTL has given the `known` results."""
    operations = tuple(
        Operation(
            label=Message(f"a random message ({reference.sizes(len(ad), len(text))})"),
            key=key,
            decrypt=True,
            nonce=nonce,
            ad=ad,
            data=sealed,
            expected=text,
        )
        for (key, nonce, ad, text), sealed in known.items()
        if (key, nonce, ad, text) != but.question
    )
    title = Message("decrypting what the core encrypted")
    return Check(title=title, manner=Manner.SPACED, operations=operations, on_netlist=False)


def long_message(
    reference: Reference, block_bytes: int, fifo_bytes: int | None, seed: int
) -> Operation:
    """A two-pass core may store both its AD and its text, so together they fit the FIFO."""
    random, count = Random(f"long {seed}"), LONG_BLOCKS
    if fifo_bytes:
        count = min(count, (fifo_bytes - _FIFO_SPARE_BYTES) // 2 // block_bytes)
    size = count * block_bytes + (0 if reference.bare else 1)
    key = random.randbytes(reference.key_bytes)
    return reference.encryption(random, key, 0 if reference.bare else size, size)


def random_checks(
    reference: Reference, block_bytes: int, seed: int, long: Operation, forgeries: Check
) -> list[Check]:
    """Each tries one thing before any tries two, so that a flaw falls under one waiver."""
    random = Random(f"suite {seed}")
    lengths = list(_block_lengths(block_bytes) if reference.bare else _lengths(random, block_bytes))
    random.shuffle(lengths)
    messages: list[Operation] = []
    key = random.randbytes(reference.key_bytes)
    for ad_bytes, text_bytes in lengths:
        if random.random() < 0.2:
            key = random.randbytes(reference.key_bytes)
        encryption = reference.encryption(random, key, ad_bytes, text_bytes)
        messages += random.sample([encryption, encryption.inverse()], 2)
    for operation in messages[:16]:
        _check_model(reference, operation)

    resets = []
    for index, operation in enumerate(random.sample(messages, _RESETS)):
        share = index / (_RESETS - 1)
        resets += [operation.model_copy(update={"reset_after": share}), random.choice(messages)]

    def check(
        title: Message,
        manner: Manner,
        operations: Sequence[Operation],
        waiver: Waiver | None = None,
        *needs: Waiver,
    ) -> Check:
        needs += (waiver,) if waiver else ()
        return Check(
            title=title, manner=manner, operations=tuple(operations), waiver=waiver, needs=needs
        )

    eager, stalling = Manner.EAGER, Manner.STALLING
    longs = [long] if long.expected is None else [long, long.inverse()]
    some = forgeries.operations[::5]
    patient = Check(
        title=Message("a host that waits for all output"),
        manner=Manner.SPACED,
        operations=tuple(o for o in messages if not o.decrypt and not all(o.shape)),
        takes_followers=False,
        waiver="waiting-host",
    )
    return [
        check(Message("messages back to back, with key changes"), eager, messages),
        check(Message("long messages"), eager, longs, "long-messages"),
        forgeries,
        check(Message("random stalls"), stalling, messages, "stalls"),
        check(Message("stalled long messages"), stalling, longs, "stalls", "long-messages"),
        # A forgery that gets through under stalls must not hide behind the milder name.
        check(Message("stalled forgeries"), stalling, some, "forgeries", "stalls"),
        check(
            Message("a host that waits for valid"), Manner.RELUCTANT, messages[:24], "waiting-host"
        ),
        patient,
        check(Message("resets in mid-message"), eager, resets, "resets"),
        check(Message("resets under stalls"), stalling, resets, "resets", "stalls"),
    ]


def _from_vector(reference: Reference, file: str, vector: Vector) -> Operation:
    fields = vector.fields
    data, expected = (fields[name] for name in (("In", "Out") if reference.bare else ("PT", "CT")))
    ad = fields.get("AD", b"")
    text_bytes = len(data) if vector.authentic else len(expected) - reference.tag_bytes
    lengths = reference.sizes(len(ad), text_bytes)
    return Operation(
        label=Message(f"vector {vector.count} ({file}:{vector.line}; {lengths})"),
        key=fields["Key"],
        nonce=fields.get("Nonce", b""),
        ad=ad,
        data=data,
        expected=expected,
        cuts=vector.cuts,
    )


def _check_model(reference: Reference, operation: Operation) -> None:
    if not reference.has_model:
        return
    answer = reference.answer(operation)
    if answer != operation.expected:
        expected, got = (
            Message("a rejection" if value is None else value.hex() or "nothing")
            for value in (operation.expected, answer)
        )
        raise DesignError(
            f"{operation.label} failed in the model's {operation.direction.value}\n"
            f"expected {expected}\ngot      {got}"
        )


def _block_lengths(block: int) -> Iterator[tuple[int, int]]:
    return ((0, block * count) for count in (1, 1, 1, 2, 3, 5) * 12)


def _lengths(random: Random, block: int) -> Iterator[tuple[int, int]]:
    """AD and text around each other's boundaries, then every length of each over several blocks.

    The sweeps span four blocks and more, because a hash may have a longer block than the port.
    """
    edges = sorted({0, 1, block - 1, block, block + 1, 2 * block, 2 * block + 1})
    yield from product(edges, edges)
    span = 4 * block + 2
    yield from ((size, random.randrange(span)) for size in range(span))
    yield from ((random.randrange(span), size) for size in range(2 * span))
