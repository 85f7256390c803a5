"""Holds the manifest's `block_bits`, which decides TAP, against all else that tells the block."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from aebench.catalog.design import Design
from aebench.engine.steps import Steps, step
from aebench.engine.workspace import Workspace
from aebench.errors import Message, RequestError
from aebench.simulation.operations import Manner, Operation, Scene
from aebench.simulation.simulator import Simulator
from aebench.simulation.suite import Suite
from aebench.simulation.verilator import TOOLS

_WORD_BYTES = 4  # The widest port of the LWC API.
_WORD_BITS = 8 * _WORD_BYTES
_WORDS = 100  # Three of the largest blocks.
_LEAST_STEPS = 3


def check_stated_block(design: Design, block_bytes: int) -> None:
    """`block_bytes` is the driver's, which comes from the ports where they tell it."""
    if design.block_bits not in (None, 8 * block_bytes):
        raise _refusal(design, Message(f"its ports have {8 * block_bytes}"))


def check_measured_block(steps: Steps, simulator: Simulator, suite: Suite) -> tuple[Message, ...]:
    """Gives notes. The cycles outrank the known answers, which may state a generator's default."""
    design = suite.design
    if design.interface != "lwc":
        return ()
    sizes = suite.reference.key_bytes, suite.reference.nonce_bytes
    cycles = _cycles_by_length(steps, simulator, *sizes).value
    bits, stated = 8 * suite.block_bytes, design.kat.block_bits
    if cause := contradiction(bits, cycles, stated, design.step_bits):
        raise _refusal(design, cause)
    notes = []
    if design.step_bits not in (None, bits):
        notes.append(f"The cycles step up every {design.step_bits} bits, and a block has {bits}.")
    if stated not in (None, bits):
        notes.append(
            f"{design.kat.file} states a block of {stated} bits, but the cycles fit {bits}."
        )
    return tuple(map(Message, notes))


def contradiction(
    bits: int, cycles: Sequence[int], stated: int | None = None, step_bits: int | None = None
) -> Message | None:
    """`cycles` are those of messages that grow by a word. They step up at each block.

    `stated` is the block of the known answers. It decides only where the cycles show no steps.
    """
    stride = step_bits or bits
    if max(stride, bits) % min(stride, bits):
        return Message(f"step_bits is {stride}, neither a part nor a multiple of it")
    distances = list(_step_distances(cycles))
    words = max(1, stride / _WORD_BITS)
    fits = any(all(abs(gap - words) < 1 for gap in gaps) for gaps in distances)
    if distances and not fits:
        found = 8 * round(_WORD_BYTES * sum(distances[0]) / len(distances[0]))
        return Message(f"the measured cycles step up every {found} bits")
    if not fits and step_bits:
        return Message("the measured cycles show no steps, so step_bits does not apply")
    if not fits and stated not in (None, bits):
        return Message(f"the known answers state {stated}")
    per_block = bits / _WORD_BITS * (cycles[-1] - cycles[0]) / (len(cycles) - 1)
    if not fits and per_block < 1 and not stated:
        return Message(f"the core takes {bits / per_block:.0f} bits in each cycle")
    return None


def _step_distances(cycles: Sequence[int]) -> Iterator[list[int]]:
    """For each height at which the steps are evenly spaced, the words from one to the next."""
    rises = [later - earlier for earlier, later in pairwise(cycles)]
    # A word that takes longer than on the narrowest port is itself a step.
    if len(set(rises)) == 1 and rises[0] > _WORD_BYTES:
        yield [1]
    for height in sorted(set(rises))[1:]:
        gaps = [b - a for a, b in pairwise(i for i, rise in enumerate(rises) if rise >= height)]
        # A pipeline may take its first block at another pace, so the first gap is not judged.
        gaps = gaps[1:] if len(gaps) >= _LEAST_STEPS else gaps
        if len(gaps) >= _LEAST_STEPS - 1 and max(gaps) - min(gaps) <= 1 and min(gaps) > 1:
            yield gaps


@step("Find the block in the cycles", tools=TOOLS)
def _cycles_by_length(
    work: Workspace, simulator: Simulator, key_bytes: int, nonce_bytes: int
) -> tuple[int, ...]:
    # The first message loads the key.
    operations = tuple(
        Operation(
            label=Message(f"a message of {_WORD_BYTES * words} bytes"),
            key=bytes(key_bytes),
            nonce=bytes(nonce_bytes),
            data=bytes(_WORD_BYTES * words),
            expected=None,
        )
        for words in (1, *range(1, _WORDS + 1))
    )
    scene = Scene(title=Message("growing messages"), manner=Manner.SPACED, operations=operations)
    return tuple(span.cycles for span in simulator.play(work, [scene], 1)[scene.title][1:])


def _refusal(design: Design, cause: Message) -> RequestError:
    advice = Message(
        " If the core works on a part of a block at a time, or on several, give that size as "
        "`step_bits`."
    )
    return RequestError(
        f"{design.name}: block_bits is {design.block_bits}, but {cause}.\n"
        "Set it to the algorithm's message block." + advice * (design.interface == "lwc")
    )
