"""Runs the jobs of `aebench bench`, one by one or side by side, and shows how they are doing."""

import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path
from typing import Any

from rich.live import Live
from rich.table import Table
from rich.text import Text

from aebench.campaign.agenda import Agenda
from aebench.campaign.dispatch import Entry, Pool, dispatch
from aebench.campaign.forecast import forecast
from aebench.campaign.outcome import Outcome, run_job
from aebench.campaign.resuming import finished_record, remember_reach, remembered_reach, trial_path
from aebench.campaign.store import mark_as_swept, store
from aebench.cli.display import StepLines, err
from aebench.engine.steps import Steps, steps_folder
from aebench.job import Job
from aebench.locations import PUBLISHED_RECORDS
from aebench.provenance import installation
from aebench.record import StepUsage
from aebench.targets.base import Target
from aebench.toolchain.tools import Toolchain

_MOST_ROWS = 20


@dataclass(frozen=True)
class Campaign:
    """Both ways to run give each job with its outcome, once that is stored."""

    agenda: Agenda
    tools: Toolchain
    target: Target[Any]
    out: Path
    fresh: bool

    def one_by_one(self) -> Iterator[tuple[Job, Outcome]]:
        with steps_folder(self.fresh) as cache:
            while jobs := self.agenda.take():
                for job in jobs:
                    if job.is_trial and (known := self._known(job)):
                        yield from self.agenda.hear(job, known)
                        continue
                    err.print(f"{job.title} on {job.technology.name}, to {job.stage}", style="bold")
                    lines = _NewStepLines() if job.sweep else StepLines()
                    outcome = run_job(job, Steps(cache, self.tools, lines, job.limits), self.target)
                    yield from self._finish(job, outcome)

    def side_by_side(self, most_jobs: int, scheduler: str | None) -> Iterator[tuple[Job, Outcome]]:
        left: list[Entry] = []
        machines: dict[str, str] = {}  # Where each label last ran.
        board = _Board(Live(console=err, transient=True, auto_refresh=False, redirect_stdout=False))

        def enter_due() -> Iterator[tuple[Job, Outcome]]:
            while jobs := self.agenda.take():
                board.total += len(jobs)
                for job in jobs:
                    if known := self._known(job):
                        yield from self.agenda.hear(job, known)
                    else:
                        need = forecast(job, [self.out, PUBLISHED_RECORDS])
                        left.append(Entry(job, need, machines.get(job.label, "")))

        yield from enter_due()
        if not left:
            return
        with self._pool(most_jobs, scheduler) as pool, board.live:
            for entry, outcome in dispatch(left, pool, board.show):
                board.live.update("", refresh=True)  # Results go to another stream than the table.
                machines[entry.job.label] = entry.machine
                yield from self._finish(entry.job, outcome)
                yield from enter_due()

    def _known(self, job: Job) -> Outcome | None:
        """A job may come to a worker whose cache has not seen it, so the folder must tell."""
        where = job, self.out, self.target, self.tools
        if self.fresh:
            return None
        if job.is_trial:
            reach = remembered_reach(trial_path(*where))
            return Outcome(None, reach=reach) if reach else None
        if not (record := finished_record(*where)):
            return None
        mark_as_swept(job, self.out)
        err.print(f"{job.label} is up to date")
        return Outcome(record)

    def _finish(self, job: Job, outcome: Outcome) -> Iterator[tuple[Job, Outcome]]:
        if reach := outcome.reach:
            remember_reach(trial_path(job, self.out, self.target, self.tools), reach)
            found = reach.reason or f"size {reach.cost:.4g}, Fmax {reach.fmax_mhz:.1f} MHz"
            err.print(f"{job.title}: {found}")
        return self.agenda.hear(job, store(outcome, job, self.out))

    def _pool(self, most_jobs: int, scheduler: str | None) -> AbstractContextManager[Pool]:
        from aebench.campaign.cluster import ClusterPool
        from aebench.campaign.local import LocalPool

        if scheduler:
            ours = installation(self.agenda.sample, self.target, self.tools)
            return ClusterPool(scheduler, self.agenda.sample, ours, self.fresh, err.print)
        pool = LocalPool(most_jobs, self.fresh)
        if pool.machine.slots < most_jobs:
            err.print(f"This machine has cores for {pool.machine.slots} jobs at a time.")
        return pool


class _NewStepLines(StepLines):
    """The jobs of a sweep share most of their steps."""

    def finished(self, usage: StepUsage, cached: bool) -> None:
        if not cached:
            super().finished(usage, cached)


class _Board:
    """On a terminal, a live table of the running jobs. In a log, a line as each one starts."""

    def __init__(self, live: Live) -> None:
        self.live, self.total = live, 0
        self._announced: set[tuple[Entry, int]] = set()
        self._shown: object = None

    def show(self, left: Sequence[Entry]) -> None:
        rows = []
        for entry in left:
            if not entry.started:
                continue
            elapsed = timedelta(seconds=int(time.monotonic() - entry.since))
            rows.append((entry.job.title, entry.started.step, str(elapsed), entry.machine))
            again = entry.starts > 1
            if (entry, entry.starts) not in self._announced and (again or not err.is_terminal):
                self._announced.add((entry, entry.starts))
                cause = "lost its worker, and " if again else ""
                err.print(f"{entry.job.title} {cause}starts on {entry.machine}")
        counts = self.total - len(left), len(rows), len(left) - len(rows)
        if (rows, counts) != self._shown:
            self._shown = rows, counts
            caption = "{} done, {} running, {} waiting".format(*counts)
            table = Table("Job", "Step", "Time", "Worker", box=None, caption=caption)
            for row in rows[:_MOST_ROWS]:
                table.add_row(*map(Text, row))
            self.live.update(table, refresh=True)
