"""The jobs of a campaign, some of which may follow from the outcomes of others."""

from collections.abc import Iterator, Sequence

from aebench.campaign.outcome import Outcome
from aebench.job import Job


class Agenda:
    """A fixed list."""

    def __init__(self, jobs: Sequence[Job]) -> None:
        self.sample = jobs[0]  # All have its technology, stage and probes.
        self._jobs, self._due = list(jobs), list(jobs)

    @property
    def labels(self) -> list[str]:
        """Of the records that are known to be wanted, in the order of a table."""
        return [job.label for job in self._jobs]

    def take(self) -> list[Job]:
        """The jobs that may start now, each only once."""
        due, self._due = self._due, []
        return due

    def hear(self, job: Job, outcome: Outcome) -> Iterator[tuple[Job, Outcome]]:
        """Takes a stored outcome, and gives those that the user should see."""
        yield job, outcome
