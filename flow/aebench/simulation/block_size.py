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
_WORDS = 100  # Three of the largest blocks.
_LEAST_STEPS = 3


def check_stated_block(design: Design, block_bytes: int) -> None:
    """`block_bytes` is the driver's, which comes from the ports where they tell it."""
    if design.block_bits not in (None, 8 * block_bytes):
        raise _refusal(design, Message(f"its ports have {8 * block_bytes}"))
    if design.interface == "lwc" and design.kat.block_bits not in (None, design.block_bits):
        raise _refusal(design, Message(f"{design.kat.file} states {design.kat.block_bits}"))


def check_measured_block(steps: Steps, simulator: Simulator, suite: Suite) -> None:
    design = suite.design
    if design.interface != "lwc":
        return
    sizes = suite.reference.key_bytes, suite.reference.nonce_bytes
    cycles = _cycles_by_length(steps, simulator, *sizes).value
    if cause := contradiction(suite.block_bytes, cycles, design.kat.block_bits is not None):
        raise _refusal(design, cause)


def contradiction(block_bytes: int, cycles: Sequence[int], is_stated: bool) -> Message | None:
    """`cycles` are those of messages that grow by a word. They step up at each block.

    A core may work on two blocks at once or on half of one, so a size that the known answers state
    need only be a multiple or a divisor of the steps' distance.
    """
    distances = list(_step_distances(cycles))
    words = block_bytes / _WORD_BYTES
    if any(all(abs(gap - words) < 1 for gap in gaps) for gaps in distances):
        return None
    if distances:
        found = [round(_WORD_BYTES * sum(gaps) / len(gaps)) for gaps in distances]
        if is_stated and any(max(n, block_bytes) % min(n, block_bytes) == 0 for n in found):
            return None
        return Message(f"the measured cycles step up every {8 * found[0]} bits")
    per_block = words * (cycles[-1] - cycles[0]) / (len(cycles) - 1)
    if per_block < 1 and not is_stated:
        return Message(f"the core takes {block_bytes / per_block * 8:.0f} bits in each cycle")
    return None


def _step_distances(cycles: Sequence[int]) -> Iterator[list[int]]:
    """For each height at which the steps are evenly spaced, the words from one to the next."""
    rises = [later - earlier for earlier, later in pairwise(cycles)]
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
    return RequestError(
        f"{design.name}: block_bits is {design.block_bits}, but {cause}.\n"
        "Set it to the algorithm's message block. For an LWC core, a line `# block_size - BITS` "
        "in the known answers states that size."
    )
