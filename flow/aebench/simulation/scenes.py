"""The scenes that verify a core."""

from collections.abc import Iterator
from itertools import product
from random import Random

from aebench.catalog.vectors import KnownAnswers, Vector
from aebench.errors import DesignError, Message
from aebench.simulation.operations import Manner, Operation, Scene
from aebench.simulation.reference import Reference

# Twice past a block counter's low byte.
LONG_BLOCKS = 515
_RESETS = 24
_FORGED = {
    "nonce": Message("the nonce"),
    "ad": Message("the AD"),
    "data": Message("the ciphertext"),
}


def known_answer_scene(reference: Reference, kat: KnownAnswers) -> Scene:
    """Every record in both directions. The model, if any, must agree with each."""
    operations = []
    for vector in kat.vectors:
        encryption = _from_vector(reference, kat.file, vector)
        decryption = encryption.inverse()
        rejection = decryption.model_copy(update={"expected": None})
        for operation in (encryption, decryption) if vector.authentic else (rejection,):
            _check_model(reference, operation)
            operations.append(operation)
    return Scene(title=Message("known answers"), manner=Manner.EAGER, operations=tuple(operations))


def random_scenes(reference: Reference, block_bytes: int, seed: int) -> list[Scene]:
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

    size = LONG_BLOCKS * block_bytes + (0 if reference.bare else 1)
    long = reference.encryption(random, key, 0 if reference.bare else size, size)
    forgeries = [] if reference.bare else list(_forgeries(reference, random, block_bytes))
    resets = []
    for index, operation in enumerate(random.sample(messages, _RESETS)):
        share = index / (_RESETS - 1)
        resets += [operation.model_copy(update={"reset_after": share}), random.choice(messages)]

    scenes = [
        (Message("messages back to back, with key changes"), Manner.EAGER, messages),
        (Message("long messages"), Manner.EAGER, [long, long.inverse()]),
        (Message("forgeries"), Manner.EAGER, forgeries),
        (
            Message("random stalls"),
            Manner.STALLING,
            [*messages, *forgeries[::5], long, long.inverse()],
        ),
        (Message("a host that waits for valid"), Manner.RELUCTANT, messages[:24]),
        (Message("resets in mid-message"), Manner.STALLING, resets),
    ]
    return [Scene(title=t, manner=m, operations=tuple(o)) for t, m, o in scenes if o]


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


def _forgeries(reference: Reference, random: Random, block: int) -> Iterator[Operation]:
    """Changed messages, with the genuine ones among them so that a core cannot just refuse all."""
    key = random.randbytes(reference.key_bytes)
    short = reference.encryption(random, key, 1, 1).inverse()
    for bit in range(8 * reference.tag_bytes):
        data = _flip(short.data, 8 * len(short.data) - 1 - bit)
        yield _forged(short, Message(f"bit {bit} of the tag"), data=data)
    yield short
    for ad_bytes, text_bytes in [(0, 0), (block, 2 * block), (2 * block + 1, 3 * block - 1)]:
        genuine = reference.encryption(random, key, ad_bytes, text_bytes).inverse()
        changed = [_forged(genuine, Message("the AD's length"), ad=genuine.ad + b"\0")]
        for field, name in _FORGED.items():
            value = getattr(genuine, field)
            for index in range(len(value)):
                flipped = _flip(value, 8 * index + random.randrange(8))
                changed.append(
                    _forged(genuine, Message(f"byte {index} of {name}"), **{field: flipped})
                )
        if text_bytes:
            changed.append(
                _forged(genuine, Message("the ciphertext's length"), data=genuine.data[block:])
            )
        for forgery in changed[::4]:
            _check_model(reference, forgery)
        yield from changed
        yield genuine


def _forged(genuine: Operation, what: Message, **changes: bytes) -> Operation:
    label = Message(f"{genuine.label} with {what} changed")
    return genuine.model_copy(update={"label": label, "expected": None, **changes})


def _flip(data: bytes, bit: int) -> bytes:
    """Bit 0 is the top bit of the first byte."""
    return (int.from_bytes(data) ^ 1 << (8 * len(data) - 1 - bit)).to_bytes(len(data))
