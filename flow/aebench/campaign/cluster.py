"""The workers of a Dask scheduler as a pool. They share no files with us or with each other."""

import logging
import math
import time
import uuid
from collections.abc import Callable, Mapping
from concurrent.futures import CancelledError
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any

from distributed import Client, Future, KilledWorker, get_worker

from aebench.campaign.dispatch import Machine
from aebench.campaign.outcome import Outcome
from aebench.campaign.parcel import Parcel, pack, unpacked
from aebench.campaign.worker import run_apart
from aebench.errors import RequestError
from aebench.job import Job
from aebench.provenance import installation
from aebench.targets.registry import target_for
from aebench.toolchain.tools import toolchain

_CONNECT_S = 10
_CENSUS_S = 0.5


@dataclass
class _Started:
    pool: "ClusterPool"
    future: Future
    address: str

    @property
    def step(self) -> str:
        return self.pool.steps.get(str(self.future.key), "")

    def done(self) -> bool:
        return bool(self.future.done()) or self.address not in self.pool.present

    def outcome(self) -> Outcome | None:
        try:
            # A result can be lost with its worker while it is fetched, so no wait is for ever.
            while self.future.done():
                try:
                    outcome: Outcome = self.future.result(timeout=_CONNECT_S)
                except TimeoutError:
                    continue
                return outcome
        except (KilledWorker, CancelledError):
            pass
        except Exception as error:  # Whatever was raised on the worker.
            return Outcome(None, RequestError(f"the worker {self.address} failed: {error}"))
        self.future.cancel()
        return None


class ClusterPool(AbstractContextManager["ClusterPool"]):
    """A worker gets jobs once it has shown the installation that we have for `sample`."""

    def __init__(
        self,
        address: str,
        sample: Job,
        ours: Mapping[str, str],
        fresh: bool,
        announce: Callable[[str], None],
    ) -> None:
        self.present: dict[str, Any] = {}
        self.steps: dict[str, str] = {}
        self._address, self._sample, self._ours = address, sample, ours
        self._fresh, self._announce = fresh, announce
        self._asked: dict[str, Future] = {}
        self._accepted: dict[str, bool] = {}
        self._counted, self._waiting = -math.inf, False
        self._topic = f"aebench-{uuid.uuid4()}"
        logging.getLogger("distributed").setLevel(logging.CRITICAL)
        try:
            self._client = Client(address, timeout=_CONNECT_S, set_as_default=False)
        except (OSError, ValueError) as error:
            raise RequestError(f"cannot reach a Dask scheduler at {address}: {error}") from None
        self._client.subscribe_topic(self._topic, lambda event: self.steps.update(event[1]))

    def __exit__(self, *exception: object) -> None:
        self._client.close(timeout=_CONNECT_S)

    def machines(self) -> dict[str, Machine]:
        if time.monotonic() - self._counted > _CENSUS_S:
            self._take_census()
        return {
            address: Machine(details["nthreads"], (details["memory_limit"] or math.inf) / 2**20)
            for address, details in self.present.items()
            if self._accepted.get(address)
        }

    def start(self, job: Job, machine: str) -> _Started:
        future = self._submit(machine, _perform, pack(job), self._fresh, self._topic)
        return _Started(self, future, machine)

    def _submit(self, address: str, function: Callable[..., object], *arguments: object) -> Future:
        return self._client.submit(function, *arguments, workers=[address], pure=False)

    def _take_census(self) -> None:
        if self._client.status != "running":
            raise RequestError(
                f"the scheduler at {self._address} is gone.\n"
                "The finished records are kept; the same command goes on from there."
            )
        self.present = self._client.scheduler_info(n_workers=-1)["workers"]
        self._counted = time.monotonic()
        # Another worker may come to the address of one that has left.
        self._asked = {a: future for a, future in self._asked.items() if a in self.present}
        self._accepted = {a: verdict for a, verdict in self._accepted.items() if a in self.present}
        for address in self.present.keys() - self._accepted.keys():
            if address not in self._asked:
                self._asked[address] = self._submit(
                    address, _survey, self._sample.model_dump_json()
                )
            if self._asked[address].done():
                objections = self._objections(self._asked.pop(address))
                self._accepted[address] = not objections
                if objections:
                    self._announce(f"The worker {address} is refused: {objections}")
        if self.present and not self._asked and not any(self._accepted.values()):
            raise RequestError("every worker is refused; install the same aebench and PDK on all.")
        if not self.present and not self._waiting:
            self._announce(f"Waiting for workers to join {self._address}")
        self._waiting = not self.present

    def _objections(self, answer: Future) -> str:
        try:
            theirs: dict[str, str] = answer.result(timeout=_CONNECT_S)
        except Exception as error:  # It may lack aebench, the tools or the PDK.
            return str(error) or type(error).__name__
        return "; ".join(
            f"{name} is {theirs.get(name, 'absent')} there, {self._ours.get(name, 'absent')} here"
            for name in {**self._ours, **theirs}
            if theirs.get(name) != self._ours.get(name)
        )


# These two run on the workers.


def _survey(job_json: str) -> dict[str, str]:
    job = Job.model_validate_json(job_json)
    return installation(job, target_for(job.technology), toolchain(print))


def _perform(parcel: Parcel, fresh: bool, topic: str) -> Outcome:
    worker, latest = get_worker(), ""
    key = worker.get_current_task()

    def report(step: str) -> bool:
        nonlocal latest
        if step not in ("", latest):
            worker.log_event(topic, {key: (latest := step)})
        task = worker.state.tasks.get(key)
        return task is not None and task.state != "cancelled"

    with unpacked(parcel) as job:
        return run_apart(job, fresh, report)
