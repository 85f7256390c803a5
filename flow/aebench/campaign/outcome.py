"""Runs a job, and packs whatever comes of it into one value."""

import io
import re
import traceback
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from aebench import pipeline
from aebench.campaign.sweep_search import Reach
from aebench.engine.steps import Steps
from aebench.errors import AebenchError, DesignError, RequestError, from_os_error
from aebench.job import Job
from aebench.probes.registry import probes_for
from aebench.provenance import job_tools, provenance, with_model
from aebench.record import Record
from aebench.section import Section
from aebench.targets.base import ClockError, Target


@dataclass(frozen=True)
class Outcome:
    """Without a record or a reach, the fault was not the design's, and nothing is known of it."""

    record: Record | None
    error: AebenchError | None = None  # With a record, its files are names in the archive.
    archive: bytes = b""  # The run's netlist, layout, logs and waveforms, as a zip file.
    notice: str = ""  # What became of an earlier record.
    reach: Reach | None = None  # A trial's, in place of a record.


def run_job(job: Job, steps: Steps, target: Target[Any]) -> Outcome:
    """Raises only when interrupted, so that one job cannot stop the others."""
    try:
        return _recorded(job, steps, target)
    except AebenchError as error:
        return Outcome(None, error)
    except OSError as error:
        return Outcome(None, from_os_error(error))
    except Exception as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        cause = f"{type(error).__name__}: {error} ({Path(place.filename).name}:{place.lineno})"
        return Outcome(None, RequestError(f"aebench itself failed; please report this.\n{cause}"))


def _recorded(job: Job, steps: Steps, target: Target[Any]) -> Outcome:
    origin = provenance(job, target, steps.tools)
    steps = replace(steps, tools=job_tools(job, target, steps.tools))
    found, failure = Section(), None
    try:
        for section in pipeline.measure(
            job, steps, target, () if job.is_trial else probes_for(job)
        ):
            found |= section
    except DesignError as error:
        failure = error
    if job.is_trial and (reach := _reach(job, found, failure)):
        return Outcome(None, reach=reach)
    files = {name: f if isinstance(f, str) else f.path for name, f in found.files.items()}
    if failure:
        files |= {file.name: file for file in failure.files.values()}
        failure.files = {label: Path(file.name) for label, file in failure.files.items()}
    origin = origin.model_copy(update={"steps": tuple(steps.done.values())})
    record = pipeline.record(job, found, failure, with_model(origin, found.model_sha256))
    return Outcome(record, failure, _archive(files | _logs(steps)))


def _reach(job: Job, found: Section, failure: DesignError | None) -> Reach | None:
    """A clock may be too high to meet, route or hold. A tool that fails is worth a record."""
    if failure:
        is_verified = found.algorithm is not None
        if failure.step or not (job.clock_mhz and is_verified):
            return None
        reached_mhz = failure.reached_mhz if isinstance(failure, ClockError) else 0.0
        return Reach(fmax_mhz=reached_mhz, reason=failure.for_record().split("\n")[0])
    cost = found.metrics.get("luts", found.metrics.get("area_kge"))
    return Reach.model_validate({"fmax_mhz": found.metrics["fmax_mhz"], "cost": cost})


def _logs(steps: Steps) -> dict[str, Path]:
    logs: dict[str, Path] = {}
    for folder, usage in steps.done.items():
        step = re.sub(r"[^a-z0-9]+", "-", usage.step.lower()).strip("-")
        written = (log for log in folder.rglob("*.log") if log.stat().st_size)
        logs |= {f"logs/{step}/{log.relative_to(folder)}": log for log in written}
    return logs


def _archive(files: Mapping[str, Path | str]) -> bytes:
    """`files` are paths to copy or texts to write."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in files.items():
            archive.writestr(name, content.read_bytes() if isinstance(content, Path) else content)
    return packed.getvalue()
