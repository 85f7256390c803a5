"""The rows that time or read ordinary runs of `aebench bench`."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import psutil
from distributed import LocalCluster

from aebench.errors import DesignError
from aebench.record import DEFAULT_SEED, Metrics, Record, Stage, read_record, record_path
from perf.figure import Figure
from perf.ratios import costliest, place_over_route, tap_over_survey, utilisation

_SMALL = "present-80"
_SIMILAR_JOBS = 8


def bench(out: Path, *arguments: str, **variables: str) -> float:
    """The minutes that it took."""
    started = time.monotonic()
    command = [sys.executable, "-m", "aebench", "bench", *arguments, "--out", str(out)]
    environment = os.environ | variables
    if subprocess.run(command, stdout=subprocess.DEVNULL, env=environment, check=False).returncode:
        raise DesignError(f"`aebench bench {' '.join(arguments)}` failed")
    return (time.monotonic() - started) / 60


def record_of(out: Path, design: str, stage: Stage, tech: str = "sky130hd") -> Record:
    return read_record(record_path(out, tech, stage, design, None, DEFAULT_SEED))


def metrics_of(out: Path, design: str, stage: Stage, tech: str = "sky130hd") -> Metrics:
    metrics = record_of(out, design, stage, tech).metrics
    assert metrics
    return metrics


def survey_tap(out: Path) -> Iterator[Figure]:
    bench(out, "--study", "survey", "--tech", "nangate45", "--stage", "synth", "--jobs", "2")
    yield from tap_over_survey(lambda design: metrics_of(out, design, "synth", "nangate45"))


def forecast(designs: Sequence[str], out: Path) -> Iterator[Figure]:
    for stage in ("route", "place"):
        bench(out, *designs, "--stage", stage)
    for design in designs:
        placed, routed = metrics_of(out, design, "place"), metrics_of(out, design, "route")
        yield from place_over_route(design, placed, routed)


def survey_time(out: Path) -> Iterator[Figure]:
    minutes = bench(out, "--study", "survey", "--stage", "synth", "--jobs", "2", "--no-cache")
    yield Figure("The survey at synth from a cold cache, minutes", minutes, most=30)


def cold_routes(designs: Sequence[str], out: Path) -> Iterator[Figure]:
    minutes = {design: bench(out, design, "--no-cache") for design in designs}
    yield from costliest(minutes, {design: record_of(out, design, "route") for design in designs})


def filled(designs: Sequence[str], out: Path) -> Iterator[Figure]:
    bench(out, *designs)
    yield from utilisation({design: metrics_of(out, design, "route") for design in designs})


def workers(out: Path) -> Iterator[Figure]:
    """Each worker is held to a core of its own, as if it were a machine."""
    minutes = []
    for count in (1, 2):
        with loopback_cluster(count) as address:
            options = ["--stage", "synth", "--seeds", str(_SIMILAR_JOBS), "--no-cache"]
            minutes.append(bench(out, _SMALL, *options, "--scheduler", address))
    detail = "{:.1f} and {:.1f} minutes".format(*minutes)
    yield Figure("Speed of two workers over one", minutes[0] / minutes[1], least=1.7, detail=detail)


@contextmanager
def loopback_cluster(count: int) -> Iterator[str]:
    with LocalCluster(
        n_workers=count, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as cluster:
        for worker, core in zip(cluster.workers.values(), os.sched_getaffinity(0), strict=False):
            for thread in psutil.Process(worker.pid).threads():
                os.sched_setaffinity(thread.id, {core})
        yield cluster.scheduler_address
