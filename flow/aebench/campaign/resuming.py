"""What an output folder already holds for a job."""

from pathlib import Path
from typing import Any

from aebench.campaign.store import earlier_record, refuse_other_core, whole_record
from aebench.campaign.sweep_search import Reach
from aebench.engine.limits import alarm
from aebench.errors import DesignError
from aebench.files import write_atomically
from aebench.job import Job
from aebench.provenance import design_fingerprints, provenance, with_model
from aebench.record import Record
from aebench.simulation.drivers.lwc import FIFO_BYTES
from aebench.simulation.suite import Suite
from aebench.targets.base import Target
from aebench.toolchain.tools import Toolchain


def finished_record(job: Job, out: Path, target: Target[Any], tools: Toolchain) -> Record | None:
    """The job's record, if it is good, has its files, and comes from the same inputs."""
    record = whole_record(job.record_path(out))
    if record is None or record.metrics is None:
        return None
    design = job.design
    if (record.group, record.built_in, record.source) != (
        design.group,
        design.built_in,
        design.source,
    ):
        return None
    try:
        with alarm(job.limits.time_s):
            fifo = FIFO_BYTES if record.checks and "FIFO" in record.checks.not_counted else None
            model = Suite(job.design, record.metrics.block_bits // 8, job.seed, fifo).model_sha256
    except DesignError:
        return None
    wanted = with_model(provenance(job, target, tools), model)
    return record if record.provenance.model_copy(update={"steps": ()}) == wanted else None


def trial_path(job: Job, out: Path, target: Target[Any], tools: Toolchain) -> Path:
    """Where a trial's reach is kept, under the fingerprint of all that decides it."""
    name = str(provenance(job.model_copy(update={"glitch": False}), target, tools).job_sha256)
    return job.record_path(out).with_name(".trials") / name[:24]


def remembered_reach(path: Path) -> Reach | None:
    try:
        return Reach.model_validate_json(path.read_bytes())
    except (OSError, ValueError):
        return None


def remember_reach(path: Path, reach: Reach) -> None:
    write_atomically(path, reach.model_dump_json())


def check_name_is_free(job: Job, out: Path) -> None:
    """Other known answers show another core at once. The store catches the rest after the run."""
    if earlier := earlier_record(job.record_path(out)):
        now = design_fingerprints(job.design)
        if earlier.provenance.tests_sha256 != now["tests_sha256"]:
            refuse_other_core(job, out, str(now["rtl_sha256"]))
