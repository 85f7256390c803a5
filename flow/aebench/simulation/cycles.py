"""The scenes from which cycle counts are read, and the reading."""

from collections.abc import Iterator, Mapping, Sequence
from random import Random

from aebench.catalog.manifest import Workload
from aebench.errors import Message, RequestError
from aebench.record import Cycles, OperationCycles, WorkloadCycles
from aebench.schema import Value
from aebench.simulation.drivers.base import Driver
from aebench.simulation.operations import Manner, Operation, Scene
from aebench.simulation.reference import Reference

SLOPE_BLOCKS = (64, 128)
MESSAGE_BYTES = (16, 64, 1536)
# The first messages of the sustained run fill whatever pipeline the core has.
_WARM_UP, _SUSTAINED = 2, 4

_KEY_SETUP = Message("key set-up")
_SINGLE = Message("single operations")
_BACK_TO_BACK = Message("sustained throughput")


class Span(Value):
    """The first cycle in which the host offers anything, and that of the last output."""

    first: int
    last: int

    @property
    def cycles(self) -> int:
        return self.last - self.first + 1


def sustained_bytes(bare: bool, block_bytes: int) -> int:
    """A bare cipher takes whole blocks only."""
    return MESSAGE_BYTES[-1] + (-MESSAGE_BYTES[-1] % block_bytes if bare else 0)


def cycle_scenes(reference: Reference, block_bytes: int, seed: int) -> list[Scene]:
    random = Random(f"cycles {seed}")
    key = random.randbytes(reference.key_bytes)
    single: list[Operation] = []
    for ad_bytes, text_bytes in _shapes(reference.bare, block_bytes):
        encryption = reference.encryption(random, key, ad_bytes, text_bytes)
        single += [encryption, encryption.inverse()]
    long = reference.encryption(random, key, 0, sustained_bytes(reference.bare, block_bytes))
    other_key = random.randbytes(reference.key_bytes)
    before = reference.encryption(random, other_key, 0, len(single[0].data)).inverse()
    return [
        # A core may still be busy after its last output, so both pairs below follow the same thing.
        Scene(title=Message("another key"), manner=Manner.SPACED, operations=(before,)),
        # The first loads the key. A decryption follows it at once, as it may need more of it.
        Scene(title=_KEY_SETUP, manner=Manner.SPACED, operations=(single[0], single[1]) * 2),
        Scene(title=_SINGLE, manner=Manner.SPACED, operations=tuple(single)),
        Scene(
            title=_BACK_TO_BACK, manner=Manner.QUIET, operations=(long,) * (_WARM_UP + _SUSTAINED)
        ),
    ]


def workload_scenes(
    reference: Reference, workloads: Mapping[str, Workload], seed: int
) -> Iterator[Scene]:
    """A scene for each of the manifest's workloads, after one that loads its key."""
    random = Random(f"workloads {seed}")
    key, block = random.randbytes(reference.key_bytes), reference.cipher_block_bytes
    for name, workload in workloads.items():
        if block and (workload.ad_bytes or workload.message_bytes % block):
            raise RequestError(f"the workload {name} must be whole blocks without AD.")
        message = reference.encryption(random, key, workload.ad_bytes, workload.message_bytes)
        for title, count in ((Message(f"the key of {name}"), 1), (_title(name), workload.messages)):
            yield Scene(title=title, manner=Manner.QUIET, operations=(message,) * count)


def _title(workload: str) -> Message:
    return Message(f"the workload {workload}")


def read_cycles(
    spans: Mapping[str, Sequence[Span]],
    bare: bool,
    driver: Driver,
    workloads: Mapping[str, Workload],
) -> Cycles:
    block_bytes = driver.block_bytes
    cases = [(*shape, decrypt) for shape in _shapes(bare, block_bytes) for decrypt in (False, True)]
    cycles = {case: span.cycles for case, span in zip(cases, spans[_SINGLE], strict=True)}
    few, many = (count * block_bytes for count in SLOPE_BLOCKS)
    blocks = SLOPE_BLOCKS[1] - SLOPE_BLOCKS[0]
    setup, sustained = [span.cycles for span in spans[_KEY_SETUP]], spans[_BACK_TO_BACK]
    return Cycles(
        encrypt_per_block=(cycles[0, many, False] - cycles[0, few, False]) / blocks,
        decrypt_per_block=(cycles[0, many, True] - cycles[0, few, True]) / blocks,
        ad_per_block=None if bare else (cycles[many, 0, False] - cycles[few, 0, False]) / blocks,
        key_setup=sum(setup[:2]) - sum(setup[2:]),
        sustained_per_message=(sustained[-1].last - sustained[_WARM_UP - 1].last) / _SUSTAINED,
        operations=tuple(
            OperationCycles(
                direction="decryption" if decrypt else "encryption",
                message_bytes=text_bytes,
                ad_bytes=ad_bytes,
                cycles=count,
            )
            for (ad_bytes, text_bytes, decrypt), count in cycles.items()
            if ad_bytes + text_bytes in MESSAGE_BYTES
        ),
        workloads={
            name: WorkloadCycles(
                **workload.model_dump(),
                cycles=spans[_title(name)][-1].last - spans[_title(name)][0].first + 1,
            )
            for name, workload in workloads.items()
        },
        reloads_key=driver.reloads_key,
        passes=driver.passes(
            Operation(label=Message(""), key=b"", data=bytes(many), expected=None)
        ),
    )


def _shapes(bare: bool, block_bytes: int) -> list[tuple[int, int]]:
    """The lengths of AD and text to time. A bare cipher takes whole blocks only."""
    sizes = sorted({*MESSAGE_BYTES, *(count * block_bytes for count in SLOPE_BLOCKS)})
    if bare:
        return [(0, size) for size in sizes if size % block_bytes == 0]
    return [(0, size) for size in sizes] + [(size, 0) for size in sizes]
