"""Counts of what RTL elaborates to, and how those of a loop follow from a few of its rounds."""

import random
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, TypeVar

from pyslang import SourceLocation

from aebench.rtl.sizes import BLOCKS, ITERATIONS, OPERATORS, SizeLimit

# One of slang's symbols, statements or expressions.
Node = Any
T = TypeVar("T")

_SAMPLES = 12


class Oversized(Exception):
    def __init__(self, limit: SizeLimit, location: SourceLocation) -> None:
        self.limit, self.location = limit, location


@dataclass(frozen=True, slots=True)
class Tally:
    operators: int = 0
    iterations: int = 0
    blocks: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.operators + other.operators,
            self.iterations + other.iterations,
            self.blocks + other.blocks,
        )

    def __mul__(self, times: int) -> "Tally":
        return Tally(self.operators * times, self.iterations * times, self.blocks * times)

    def checked(self, location: SourceLocation) -> "Tally":
        counts = {OPERATORS: self.operators, ITERATIONS: self.iterations, BLOCKS: self.blocks}
        for limit, count in counts.items():
            if count > limit.most:
                raise Oversized(limit, location)
        return self


def repeated(rounds: Iterable[T], count: Callable[[T], Tally]) -> Tally:
    """The sum over few rounds. Of many, each is taken to be like the least of a random sample."""
    every = list(rounds)
    if len(every) <= _SAMPLES:
        return sum(map(count, every), Tally())
    chosen = sorted(random.Random(len(every)).sample(range(len(every)), _SAMPLES))
    return least([count(every[index]) for index in chosen]) * len(every)


def least(tallies: list[Tally]) -> Tally:
    return Tally(
        min(tally.operators for tally in tallies),
        min(tally.iterations for tally in tallies),
        min(tally.blocks for tally in tallies),
    )
