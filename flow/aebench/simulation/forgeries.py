"""The test of forgeries: changed messages, which a core must reject."""

from collections.abc import Iterator, Mapping
from random import Random

from aebench.errors import DesignError, Message
from aebench.simulation.operations import Check, Manner, Operation
from aebench.simulation.reference import Question, Reference

_FORGED = {
    "nonce": Message("the nonce"),
    "ad": Message("the AD"),
    "data": Message("the ciphertext"),
}


class Changed(Operation):
    """A changed message. A weak algorithm may itself accept it, and then it has a plaintext."""


def forgery_check(
    reference: Reference, block_bytes: int, seed: int, genuine: Mapping[Question, bytes]
) -> Check:
    """For a design without a model, `genuine` has the changed messages that are no forgeries."""
    random = Random(f"forgeries {seed}")
    operations = () if reference.bare else _forgeries(reference, random, block_bytes, genuine)
    return Check(
        title=Message("forgeries"),
        manner=Manner.EAGER,
        operations=tuple(operations),
        waiver="forgeries",
    )


def _forgeries(
    reference: Reference, random: Random, block: int, genuine: Mapping[Question, bytes]
) -> Iterator[Operation]:
    """With the unchanged messages among them, so that a core cannot just refuse all."""
    key = random.randbytes(reference.key_bytes)
    short = reference.encryption(random, key, 1, 1).inverse()
    yield short
    for bit in range(8 * reference.tag_bytes):
        data = _flip(short.data, 8 * len(short.data) - 1 - bit)
        yield _changed(short, Message(f"bit {bit} of the tag"), data=data)
    yield short
    for ad_bytes, text_bytes in [(0, 0), (block, 2 * block), (2 * block + 1, 3 * block - 1)]:
        original = reference.encryption(random, key, ad_bytes, text_bytes).inverse()
        for changed in _changes(original, random, block, bool(text_bytes)):
            if reference.has_model:
                plaintext = _by_model(reference, changed)
            else:
                plaintext = genuine.get(changed.question)
            yield changed.model_copy(update={"expected": plaintext})
        yield original


def _changes(original: Operation, random: Random, block: int, has_text: bool) -> Iterator[Changed]:
    yield _changed(original, Message("the AD's length"), ad=original.ad + b"\0")
    for field, name in _FORGED.items():
        value = getattr(original, field)
        for index in range(len(value)):
            flipped = _flip(value, 8 * index + random.randrange(8))
            yield _changed(original, Message(f"byte {index} of {name}"), **{field: flipped})
    if has_text:
        yield _changed(original, Message("the ciphertext's length"), data=original.data[block:])


def _by_model(reference: Reference, changed: Operation) -> bytes | None:
    """A model may accept only what its own encryption gives."""
    plaintext = reference.answer(changed)
    if plaintext is not None:
        encryption = changed.model_copy(update={"expected": plaintext}).inverse()
        if reference.answer(encryption) != changed.data:
            raise DesignError(
                f"{changed.label} failed in the model's decryption\n"
                f"expected a rejection\ngot      {plaintext.hex() or 'nothing'}"
            )
    return plaintext


def _changed(original: Operation, what: Message, **changes: bytes) -> Changed:
    label = Message(f"{original.label} with {what} changed")
    return Changed.model_validate(dict(original) | {"label": label, "expected": None, **changes})


def _flip(data: bytes, bit: int) -> bytes:
    """Bit 0 is the top bit of the first byte."""
    return (int.from_bytes(data) ^ 1 << (8 * len(data) - 1 - bit)).to_bytes(len(data))
