"""Hands a campaign's jobs to the machines of a pool: the longest first, as far as they fit."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Protocol

from aebench.campaign.forecast import Need
from aebench.campaign.outcome import Outcome
from aebench.errors import RequestError
from aebench.job import Job

_POLL_S = 0.1
_STARTS = 3  # A job that takes down so many machines is given up.


@dataclass(frozen=True)
class Machine:
    slots: int
    memory_mb: float


class Started(Protocol):
    @property
    def step(self) -> str: ...

    def done(self) -> bool: ...

    def outcome(self) -> Outcome | None:
        """Nothing, if the machine was lost."""


class Pool(Protocol):
    def machines(self) -> Mapping[str, Machine]:
        """Those that may take jobs now, by a key that stays theirs."""

    def start(self, job: Job, machine: str) -> Started: ...


@dataclass(eq=False)
class Entry:
    """A job on its way."""

    job: Job
    need: Need
    warm: str = ""  # The machine whose cache holds its steps.
    starts: int = 0
    machine: str = ""
    since: float = 0.0
    started: Started | None = None


def dispatch(
    left: list[Entry], pool: Pool, watch: Callable[[Sequence[Entry]], None]
) -> Iterator[tuple[Entry, Outcome]]:
    """Each job's outcome, as it comes. `watch` often gets the jobs that have none yet.

    An entry leaves `left` with its outcome, and the caller may then add others.
    """
    while left:
        left.sort(key=lambda entry: -entry.need.seconds)
        for only_warm, (key, machine) in product((True, False), pool.machines().items()):
            while entry := _next_for(key, machine, left, only_warm):
                entry.starts += 1
                entry.machine, entry.since = key, time.monotonic()
                entry.started = pool.start(entry.job, key)
        watch(left)
        time.sleep(_POLL_S)
        for entry in list(left):
            if not entry.started or not entry.started.done():
                continue
            outcome, entry.started = entry.started.outcome(), None
            if outcome or entry.starts == _STARTS:
                left.remove(entry)
                lost = RequestError(f"{_STARTS} workers were lost while they ran this job.")
                yield entry, outcome or Outcome(None, lost)


def _next_for(key: str, machine: Machine, left: Sequence[Entry], only_warm: bool) -> Entry | None:
    """An idle machine takes any job, since a forecast may be too high."""
    running = [entry for entry in left if entry.started and entry.machine == key]
    if len(running) >= machine.slots:
        return None
    free_mb = machine.memory_mb - sum(entry.need.memory_mb for entry in running)
    waiting = [e for e in left if not e.started and (e.warm == key or not only_warm)]
    fitting = [entry for entry in waiting if entry.need.memory_mb <= free_mb]
    return next(iter(fitting if running else fitting or waiting), None)
