"""Runs a job, and packs whatever comes of it into one value."""

import io
import re
import traceback
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from aebench.engine.steps import Steps
from aebench.errors import AebenchError, DesignError, RequestError, from_os_error
from aebench.job import Job
from aebench.pipeline import measure
from aebench.provenance import provenance
from aebench.record import Record
from aebench.targets.asic.pdk import Pdk


@dataclass(frozen=True)
class Outcome:
    """Without a record, the fault was not the design's, and nothing is known about it."""

    record: Record | None
    error: AebenchError | None = None  # With a record, its files are names in the archive.
    archive: bytes = b""  # The run's netlist, layout, logs and waveforms, as a zip file.


def run_job(job: Job, steps: Steps, pdk: Pdk) -> Outcome:
    """Raises only when interrupted, so that one job cannot stop the others."""
    try:
        return _recorded(job, steps, pdk)
    except AebenchError as error:
        return Outcome(None, error)
    except OSError as error:
        return Outcome(None, from_os_error(error))
    except Exception as error:
        place = traceback.extract_tb(error.__traceback__)[-1]
        cause = f"{type(error).__name__}: {error} ({Path(place.filename).name}:{place.lineno})"
        return Outcome(None, RequestError(f"aebench itself failed; please report this.\n{cause}"))


def _recorded(job: Job, steps: Steps, pdk: Pdk) -> Outcome:
    metrics = checks = failure = None
    files: dict[str, Path | str] = {}
    try:
        metrics, checks = measure(job, steps, pdk, files)
    except DesignError as error:
        failure = error
        files |= {file.name: file for file in error.files.values()}
        error.files = {label: Path(file.name) for label, file in error.files.items()}
    record = Record(
        design=job.design.name,
        built_in=job.design.built_in,
        group=job.design.group,
        interface=job.design.interface,
        tech=job.technology.name,
        stage=job.stage,
        requested_clock_mhz=job.clock_mhz,
        seed=job.seed,
        status="failed" if failure else "ok",
        error=failure.for_record() if failure else None,
        metrics=metrics,
        checks=checks,
        provenance=provenance(job, steps.tools, pdk, tuple(usage for usage, _ in steps.done)),
    )
    return Outcome(record, failure, _archive(files | _logs(steps)))


def _logs(steps: Steps) -> dict[str, Path]:
    logs: dict[str, Path] = {}
    for usage, folder in steps.done:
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
