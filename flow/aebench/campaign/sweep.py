"""`--sweep`: trials that find each design's clocks, and then an ordinary job for each of them."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from pathlib import Path
from statistics import median

from aebench.campaign.agenda import Agenda
from aebench.campaign.outcome import Outcome
from aebench.campaign.store import (
    earlier_record,
    made_alike,
    refuse_other_core,
    set_aside,
    swept_clocks,
)
from aebench.campaign.sweep_search import Clock, Reach, Search
from aebench.job import Job
from aebench.record import Provenance, SweepPoint


class Sweeps(Agenda):
    """`jobs` are those of the default operating point, design by design."""

    def __init__(
        self,
        jobs: Sequence[Job],
        count: int,
        out: Path,
        origin: Callable[[Job], Provenance],
        announce: Callable[[str], object],
    ) -> None:
        super().__init__(jobs)
        self._sweeps = {
            name: _Sweep(list(seeds), count, out, origin, announce)
            for name, seeds in groupby(jobs, key=lambda job: job.design.name)
        }
        self._due = [job for sweep in self._sweeps.values() for job in sweep.advance()]

    @property
    def labels(self) -> list[str]:
        return [job.label for sweep in self._sweeps.values() for job in sweep.recorded]

    def hear(self, job: Job, outcome: Outcome) -> Iterator[tuple[Job, Outcome]]:
        if not outcome.reach:
            yield job, outcome
        if job.is_trial:
            self._due += self._sweeps[job.design.name].hear(job, outcome)


class _Sweep:
    """One design's. Its seeds share their clocks, so that a table can give medians over them."""

    def __init__(
        self,
        seeds: list[Job],
        count: int,
        out: Path,
        origin: Callable[[Job], Provenance],
        announce: Callable[[str], object],
    ) -> None:
        self.recorded: list[Job] = []  # The trials that failed, and then the points.
        self._asked, self._seeds, self._search = seeds, seeds, Search(count)
        self._out, self._origin, self._announce = out, origin, announce
        self._heard: dict[tuple[Clock, int], Reach] = {}
        self._awaited, self._broken = 0, False
        self._rounds = self._all_rounds()
        for earlier in self._earlier_points():
            refuse_other_core(earlier, out, origin(earlier).rtl_sha256)

    def advance(self) -> list[Job]:
        jobs = next(filter(None, self._rounds), [])
        self._awaited = len(jobs)
        return jobs

    def hear(self, trial: Job, outcome: Outcome) -> list[Job]:
        """The jobs that now follow. A fault of the set-up ends it, lest it decide a figure."""
        self._heard[trial.clock_mhz, trial.seed] = outcome.reach or Reach()
        if not outcome.reach:
            self.recorded.append(trial)
            self._broken |= outcome.record is None
        self._awaited -= 1
        return [] if self._awaited or self._broken else self.advance()

    def _all_rounds(self) -> Iterator[list[Job]]:
        search = self._search
        yield self._trials([None])
        self._seeds = [job for job in self._seeds if self._heard[None, job.seed].cost is not None]
        points: list[Job] = []
        if self._seeds:
            search.known[None] = self._over_seeds(None)
            for clocks in search.rounds():
                yield self._trials(clocks)
                search.known |= {clock: self._over_seeds(clock) for clock in clocks}
            points = self._points(search.chosen())
        self.recorded += points
        self._retire_earlier_points()
        yield points

    def _trials(self, clocks: Sequence[Clock]) -> list[Job]:
        mark = SweepPoint(point=None, points=self._search.count)
        return [
            _at(job, clock, mark).model_copy(update={"is_trial": True})
            for clock in clocks
            for job in self._seeds
        ]

    def _over_seeds(self, clock: Clock) -> Reach:
        found = [self._heard[clock, job.seed] for job in self._seeds]
        costs = [reach.cost for reach in found if reach.cost is not None]
        return Reach(
            fmax_mhz=min(reach.fmax_mhz for reach in found),
            cost=median(costs) if len(costs) == len(found) else None,
        )

    def _points(self, clocks: Sequence[Clock]) -> list[Job]:
        name, count = self._seeds[0].design.name, self._search.count
        named = (f"{clock:g} MHz" if clock else "the default operating point" for clock in clocks)
        self._announce(f"{name}: the sweep takes {', '.join(named)}")
        if len(clocks) < count:
            self._announce(
                f"{name}: only {len(clocks)} of {count} points are distinct; at the other clocks"
                " that were tried, a smaller netlist is as fast."
            )
        points = [
            _at(job, clock, SweepPoint(point=number, points=len(clocks)))
            for number, clock in enumerate(clocks, 1)
            for job in self._seeds
        ]
        # Records have no dates, so `pick` trusts that the default one is never the older.
        outdated = [job for job in self._seeds if None not in clocks and self._is_outdated(job)]
        if outdated:
            self._announce(f"{name}: its default record is outdated, and is made again too.")
        return points + outdated

    def _is_outdated(self, job: Job) -> bool:
        record = earlier_record(job.record_path(self._out))
        return record is not None and not made_alike(record.provenance, self._origin(job))

    def _earlier_points(self) -> list[Job]:
        return [_at(job, clock) for job in self._asked for clock in swept_clocks(job, self._out)]

    def _retire_earlier_points(self) -> None:
        current = {job.label for job in self.recorded}
        earlier = (job for job in self._earlier_points() if job.label not in current)
        if kept := [path for job in earlier if (path := set_aside(job, self._out))]:
            self._announce(f"Points of the earlier sweep are kept in {kept[0].parent}: {len(kept)}")


def _at(job: Job, clock: Clock, mark: SweepPoint | None = None) -> Job:
    """The default record is the same with or without a sweep."""
    return job.model_copy(update={"clock_mhz": clock, "sweep": mark if clock else None})
