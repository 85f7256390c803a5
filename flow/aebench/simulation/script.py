"""Turns scenes into the script that cpp/host.cpp plays."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest
from random import Random

from aebench.simulation.channels import FIFO_READ, FIFO_WRITE, IN, OUT, RANDOM
from aebench.simulation.drivers.base import Driver
from aebench.simulation.operations import Manner, Scene

SAMPLE = "sample.bin"
_LISTEN_CYCLES = 64  # After the last operation, for output that should not come.


@dataclass(frozen=True)
class Counting:
    """Asks a gate-level run for the activity up to the end of each scene."""

    clock_nets: int
    sampled_cycles: int  # So many are drawn at random, for the file SAMPLE of cpp/sample.h.


def activity_file(scene_index: int) -> str:
    return f"activity{scene_index}.txt"


def script(driver: Driver, scenes: Sequence[Scene], seed: int, counting: Counting | None) -> str:
    tally = [f"tally {RANDOM}"] if RANDOM in driver.channels else []
    lines = [*_set_up(driver), "reset", *tally]
    if counting:
        lines.append(f"count {counting.clock_nets} {counting.sampled_cycles}")
    host = _Host(driver, Random(f"unused bytes {seed}"))
    for index, scene in enumerate(scenes):
        lines += host.play(scene)
        if counting:
            lines.append(f"report {activity_file(index)}")
    if counting:
        lines.append(f"sample {SAMPLE}")
    lines += [*tally, "manner eager", *host.fifo_check(), f"idle {_LISTEN_CYCLES}"]
    return "\n".join([*lines, ""])


def _set_up(driver: Driver) -> Iterator[str]:
    yield from (f"steady {name}" for name, channel in driver.channels.items() if channel.steady)
    yield from (f"lenient {name}" for name, channel in driver.channels.items() if channel.lenient)
    if RANDOM in driver.channels:
        yield f"random {RANDOM}"
    if FIFO_READ in driver.channels:
        yield f"fifo {FIFO_WRITE} {FIFO_READ}"


@dataclass
class _Host:
    driver: Driver
    noise: Random
    key: bytes | None = None
    begun: int = 0

    def fifo_check(self) -> list[str]:
        return ["drain", f"empty {FIFO_READ}"] if FIFO_READ in self.driver.channels else []

    def play(self, scene: Scene) -> Iterator[str]:
        driver = self.driver
        yield f"manner {scene.manner.value}"
        tail: list[str] = []  # Of the previous operation, not yet sent.
        rejected = False  # That operation was a forgery.
        for operation in scene.operations:
            noise = None if scene.manner is Manner.QUIET else self.noise
            beats = driver.encode(operation, self.begun, noise)
            sends = [f"send {IN} {driver.inputs.pack(beat):x}" for beat in beats]
            self.begun += 1
            lead, aborted = driver.lead(operation), operation.reset_after is not None
            loads_key = operation.key != self.key or driver.reloads_key
            alone = loads_key or scene.manner is Manner.SPACED or aborted
            alone |= rejected and FIFO_READ in driver.channels
            alone &= not operation.follows
            rejected = operation.decrypt and operation.expected is None
            if alone or not lead:
                yield from tail
                tail = []
            if alone:
                yield "drain"
                # The wait for it would count in the cycles of a scene that is timed.
                if scene.manner not in (Manner.QUIET, Manner.SPACED):
                    yield from self.fifo_check()
            yield "begin"
            if loads_key:
                self.key = operation.key
                yield from driver.load_key(self.key, self.begun)
            yield from driver.side_traffic(operation, self.noise)
            # Generous: the bound only has to stop a core that never ends its output.
            most_beats = (
                4 * (len(beats) + len(operation.data) + len(operation.expected or b"")) + 64
            )
            yield f"expect {OUT} {driver.responses(operation)} {most_beats}"
            if operation.reset_after is None:
                yield from self._interleaved(tail, sends[:lead], scene.manner)
                tail = sends[lead:]
                if driver.exclusive(operation):
                    yield from tail
                    tail = []
            else:
                yield from sends[: max(1, round(operation.reset_after * len(sends)))]
                yield from ("pause", "reset") if self.noise.random() < 0.7 else ("reset",)
                self.key = None
        yield from (*tail, "drain")

    def _interleaved(self, tail: list[str], lead: list[str], manner: Manner) -> list[str]:
        """By turns, or from a stalling host in any order that keeps each list's own."""
        if manner is not Manner.STALLING or not lead:
            return [send for send in chain(*zip_longest(tail, lead)) if send]
        sources = [iter(tail)] * len(tail) + [iter(lead)] * len(lead)
        self.noise.shuffle(sources)
        return [next(source) for source in sources]
