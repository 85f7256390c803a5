"""Runs a job in a process of its own, so that neither its crash nor its memory touches others."""

import math
import os
import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from aebench.campaign.outcome import Outcome, run_job
from aebench.engine.cache import scratch_folder
from aebench.engine.steps import Quiet, Steps, steps_folder
from aebench.errors import RequestError, from_os_error
from aebench.job import Job
from aebench.targets.registry import target_for
from aebench.toolchain import process
from aebench.toolchain.tools import toolchain

_JOB, _STEP, _OUTCOME, _LOG = "job.json", "step.txt", "outcome.pickle", "job.log"


def run_apart(job: Job, fresh: bool, report: Callable[[str], bool]) -> Outcome:
    """`report` hears the present step's title now and then, and ends the job by returning False."""
    try:
        with scratch_folder() as folder:
            (folder / _JOB).write_text(job.model_dump_json(), encoding="utf-8")
            (folder / _STEP).touch()
            ended = process.run(
                [sys.executable, "-P", "-m", __name__, folder, "fresh" if fresh else "cached"],
                cwd=Path.cwd(),
                log=folder / _LOG,
                env=os.environ,
                timeout_s=math.inf,
                # The tools have the limit first, which gives a record that names the step.
                memory_mb=3 * job.limits.memory_mb + 1024,
                wanted=lambda: report((folder / _STEP).read_text(errors="replace")),
            )
            if ended.status or not (folder / _OUTCOME).exists():
                words = (folder / _LOG).read_text(errors="replace").splitlines()[-1:]
                cause = "\n".join([f"the job's process {ended.describe()}", *words])
                return Outcome(None, RequestError(cause))
            outcome: Outcome = pickle.loads((folder / _OUTCOME).read_bytes())
            return outcome
    except OSError as error:
        return Outcome(None, from_os_error(error))


class _StepFile(Quiet):
    def __init__(self, path: Path) -> None:
        self._path = path

    @contextmanager
    def running(self, title: str) -> Iterator[None]:
        self._path.write_text(title)
        yield


def _main(folder: Path, fresh: bool) -> None:
    job = Job.model_validate_json((folder / _JOB).read_bytes())
    with steps_folder(fresh) as cache:
        steps = Steps(cache, toolchain(), _StepFile(folder / _STEP), job.limits)
        (folder / _OUTCOME).write_bytes(
            pickle.dumps(run_job(job, steps, target_for(job.technology)))
        )


if __name__ == "__main__":
    _main(Path(sys.argv[1]), sys.argv[2] == "fresh")
