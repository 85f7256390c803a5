"""Turns scenes into the script that cpp/host.cpp plays."""

from collections.abc import Iterator, Sequence
from random import Random

from aebench.simulation.drivers.base import Driver
from aebench.simulation.operations import Manner, Scene

ACTIVITY = "activity.txt"
_LISTEN_CYCLES = 64  # After the last operation, for output that should not come.


def script(driver: Driver, scenes: Sequence[Scene], seed: int, clock_nets: int | None) -> str:
    """Given the number of `clock_nets`, the scenes' activity is written to the file ACTIVITY."""
    body = list(_commands(driver, scenes, Random(f"unused bytes {seed}")))
    if clock_nets is not None:
        body = [f"count {clock_nets}", *body, f"report {ACTIVITY}"]
    return "\n".join(["reset", *body, "manner eager", f"idle {_LISTEN_CYCLES}", ""])


def _commands(driver: Driver, scenes: Sequence[Scene], noise: Random) -> Iterator[str]:
    key = None
    index = 0
    for scene in scenes:
        yield f"manner {scene.manner.value}"
        for operation in scene.operations:
            beats = driver.encode(operation, index, None if scene.manner is Manner.QUIET else noise)
            index += 1
            aborted = operation.reset_after is not None
            if operation.key != key or scene.manner is Manner.SPACED or aborted:
                yield "drain"
            yield "begin"
            if operation.key != key:
                key = operation.key
                yield f"key {key.hex()}"
            # Generous: the bound only has to stop a core that never ends its output.
            most_beats = (
                4 * (len(beats) + len(operation.data) + len(operation.expected or b"")) + 64
            )
            yield f"expect {driver.responses(operation)} {most_beats}"
            if operation.reset_after is not None:
                beats = beats[: max(1, round(operation.reset_after * len(beats)))]
            yield from (f"send {driver.inputs.pack(beat):x}" for beat in beats)
            if aborted:
                yield from ("pause", "reset") if noise.random() < 0.7 else ("reset",)
                key = None
        yield "drain"
