"""The time and memory that a job will take. They order and place jobs, and decide no figure."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from aebench.campaign.store import earlier_record
from aebench.job import Job
from aebench.record import DEFAULT_SEED, record_path

_PYTHON_MB = 300
# For a core of ten thousand cells, whose sources have about so many characters.
_TYPICAL_CHARACTERS = 30_000
_TYPICAL = {"synth": (90, 1000), "place": (400, 1500), "route": (1800, 4000)}


@dataclass(frozen=True)
class Need:
    seconds: float
    memory_mb: float


def forecast(job: Job, folders: Iterable[Path]) -> Need:
    """As in the first of `folders` that has a good record of the design, or else by its sources."""
    for folder in folders:
        plain = job.technology.name, job.stage, job.design.name, None, DEFAULT_SEED
        for path in (job.record_path(folder), record_path(folder, *plain)):
            record = earlier_record(path)
            if record and record.status == "ok" and (steps := record.provenance.steps):
                peak_mb = max(step.peak_memory_mb for step in steps)
                return Need(sum(step.seconds for step in steps), peak_mb + _PYTHON_MB)
    seconds, memory_mb = _TYPICAL[job.stage]
    size = sum(len(source.text) for source in job.design.rtl.sources) / _TYPICAL_CHARACTERS
    return Need(seconds * size, memory_mb)
