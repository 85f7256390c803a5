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

from aebench.campaign.dispatch import Entry, Pool, dispatch
from aebench.campaign.forecast import forecast
from aebench.campaign.outcome import Outcome, run_job
from aebench.campaign.resuming import finished_record
from aebench.campaign.store import store
from aebench.cli.display import StepLines, err
from aebench.engine.steps import Steps, steps_folder
from aebench.job import Job
from aebench.locations import PUBLISHED_RECORDS
from aebench.provenance import installation
from aebench.targets.base import Target
from aebench.toolchain.tools import Toolchain

_MOST_ROWS = 20


@dataclass(frozen=True)
class Campaign:
    """Both ways to run give each job with its outcome, once that is stored."""

    jobs: Sequence[Job]
    tools: Toolchain
    target: Target[Any]
    out: Path
    fresh: bool

    def one_by_one(self) -> Iterator[tuple[Job, Outcome]]:
        with steps_folder(self.fresh) as cache:
            for job in self.jobs:
                err.print(f"{job.label} on {job.technology.name}, to {job.stage}", style="bold")
                outcome = run_job(
                    job, Steps(cache, self.tools, StepLines(), job.limits), self.target
                )
                yield job, store(outcome, job, self.out)

    def side_by_side(self, most_jobs: int, scheduler: str | None) -> Iterator[tuple[Job, Outcome]]:
        # A job may come to a worker whose cache has not seen it, so here the record must tell.
        entries = []
        for job in self.jobs:
            if not self.fresh and (
                record := finished_record(job, self.out, self.target, self.tools)
            ):
                err.print(f"{job.label} is up to date")
                yield job, Outcome(record)
            else:
                entries.append(Entry(job, forecast(job, [self.out, PUBLISHED_RECORDS])))
        if not entries:
            return
        live = Live(console=err, transient=True, auto_refresh=False, redirect_stdout=False)
        with self._pool(most_jobs, scheduler) as pool, live:
            board = _Board(live, len(self.jobs))
            for job, outcome in dispatch(entries, pool, board.show):
                live.update("", refresh=True)  # Results go to another stream than the table.
                yield job, store(outcome, job, self.out)

    def _pool(self, most_jobs: int, scheduler: str | None) -> AbstractContextManager[Pool]:
        from aebench.campaign.cluster import ClusterPool
        from aebench.campaign.local import LocalPool

        if scheduler:
            ours = installation(self.jobs[0], self.target, self.tools)
            return ClusterPool(scheduler, self.jobs[0], ours, self.fresh, err.print)
        pool = LocalPool(most_jobs, self.fresh)
        if pool.machine.slots < most_jobs:
            err.print(f"This machine has cores for {pool.machine.slots} jobs at a time.")
        return pool


class _Board:
    """On a terminal, a live table of the running jobs. In a log, a line as each one starts."""

    def __init__(self, live: Live, total: int) -> None:
        self._live, self._total = live, total
        self._announced: set[tuple[Entry, int]] = set()
        self._shown: object = None

    def show(self, left: Sequence[Entry]) -> None:
        rows = []
        for entry in left:
            if not entry.started:
                continue
            elapsed = timedelta(seconds=int(time.monotonic() - entry.since))
            rows.append((entry.job.label, entry.started.step, str(elapsed), entry.machine))
            again = entry.starts > 1
            if (entry, entry.starts) not in self._announced and (again or not err.is_terminal):
                self._announced.add((entry, entry.starts))
                cause = "lost its worker, and " if again else ""
                err.print(f"{entry.job.label} {cause}starts on {entry.machine}")
        counts = self._total - len(left), len(rows), len(left) - len(rows)
        if (rows, counts) != self._shown:
            self._shown = rows, counts
            caption = "{} done, {} running, {} waiting".format(*counts)
            table = Table("Job", "Step", "Time", "Worker", box=None, caption=caption)
            for row in rows[:_MOST_ROWS]:
                table.add_row(*map(Text, row))
            self._live.update(table, refresh=True)
