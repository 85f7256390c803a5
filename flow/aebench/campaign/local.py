"""This machine as a pool. It opens no port, as a local Dask cluster would."""

from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager
from dataclasses import dataclass, field

from dask.system import CPU_COUNT
from distributed.system import MEMORY_LIMIT

from aebench.campaign.dispatch import Machine
from aebench.campaign.outcome import Outcome
from aebench.campaign.worker import run_apart
from aebench.job import Job


@dataclass
class _Started:
    future: Future[Outcome] = field(init=False)
    step: str = ""

    def done(self) -> bool:
        return self.future.done()

    def outcome(self) -> Outcome:
        return self.future.result()


class LocalPool(AbstractContextManager["LocalPool"]):
    def __init__(self, most_jobs: int, fresh: bool) -> None:
        self.machine = Machine(min(most_jobs, CPU_COUNT), MEMORY_LIMIT / 2**20)
        self._threads = ThreadPoolExecutor(self.machine.slots)
        self._fresh, self._open = fresh, True

    def __exit__(self, *exception: object) -> None:
        self._open = False
        self._threads.shutdown()

    def machines(self) -> dict[str, Machine]:
        return {"this machine": self.machine}

    def start(self, job: Job, machine: str) -> _Started:
        started = _Started()

        def report(step: str) -> bool:
            started.step = step
            return self._open

        started.future = self._threads.submit(run_apart, job, self._fresh, report)
        return started
