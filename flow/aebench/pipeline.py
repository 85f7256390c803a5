"""One job: verify, implement, probe, record."""

from collections.abc import Iterator, Sequence
from typing import Any

from aebench.engine.steps import Steps
from aebench.errors import DesignError
from aebench.figures import cycle_figures, speed_figures
from aebench.job import Job
from aebench.probes.base import Probe
from aebench.record import Checks, Metrics, Provenance, Record
from aebench.section import Section
from aebench.targets.base import Target
from aebench.targets.cells import verify_with_cells


def measure(
    job: Job, steps: Steps, target: Target[Any], probes: Sequence[Probe[Any]]
) -> Iterator[Section]:
    """The sections of the job's record, as they come. A check that fails raises a DesignError."""
    verified = verify_with_cells(steps, job.design, job.seed, job.technology)
    yield cycle_figures(verified)

    clock_ns = 1000 / job.clock_mhz if job.clock_mhz else None
    implementation = target.implement(verified, job.stage, clock_ns)
    yield implementation.section
    yield speed_figures(verified, implementation)

    for probe in probes:
        yield probe.run(verified, implementation)


def record(job: Job, found: Section, failure: DesignError | None, origin: Provenance) -> Record:
    """A job that failed has a reason, and no figures."""
    return Record(
        design=job.design.name,
        built_in=job.design.built_in,
        source=job.design.source,
        group=job.design.group,
        interface=job.design.interface,
        algorithm=found.algorithm,
        tech=job.technology.name,
        stage=job.stage,
        requested_clock_mhz=job.clock_mhz,
        seed=job.seed,
        sweep=job.sweep,
        status="failed" if failure else "ok",
        error=failure.for_record() if failure else None,
        metrics=None if failure else Metrics.model_validate(found.metrics),
        checks=None if failure else Checks.model_validate(found.checks),
        provenance=origin,
    )
