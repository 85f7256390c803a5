"""The rows that time or read ordinary runs of `aebench bench`."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from statistics import geometric_mean

import psutil
from distributed import LocalCluster

from aebench.catalog.study import load_study
from aebench.errors import DesignError
from aebench.files import read_toml
from aebench.locations import CONFIGS
from aebench.record import DEFAULT_SEED, Metrics, Record, Stage, read_record, record_path
from perf.figure import Figure

_SMALL = "present-80"
_SIMILAR_JOBS = 8


def bench(out: Path, *arguments: str) -> float:
    """The minutes that it took."""
    started = time.monotonic()
    command = [sys.executable, "-m", "aebench", "bench", *arguments, "--out", str(out)]
    if subprocess.run(command, stdout=subprocess.DEVNULL, check=False).returncode:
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
    published = read_toml(CONFIGS / "published/survey.toml")["tables"][0]
    column = published["columns"].index("tap_ns_kge")
    ratios = {
        design: metrics_of(out, design, "synth", "nangate45").tap_ns_kge
        / published["rows"][design][column]
        for design in load_study("survey").designs
    }
    yield Figure("TAP over the survey's, geometric mean", geometric_mean(ratios.values()), most=0.4)
    # Its published area is far less than that of its two parts.
    odd = "cbc-hmac-present80-keccak200"
    yield Figure(f"TAP over the survey's, {odd}", ratios.pop(odd), most=1.5)
    worst = max(ratios, key=ratios.__getitem__)
    yield Figure("TAP over the survey's, worst other row", ratios[worst], most=1, detail=worst)


def forecast(designs: Sequence[str], out: Path) -> Iterator[Figure]:
    for stage in ("route", "place"):
        bench(out, *designs, "--stage", stage)
    for design in designs:
        placed, routed = metrics_of(out, design, "place"), metrics_of(out, design, "route")
        for name, margin in {"area_um2": 0.1, "fmax_mhz": 0.1, "power_mw": 0.15}.items():
            ratio = getattr(placed, name) / getattr(routed, name)
            yield Figure(f"{design}: {name}, place over route", ratio, 1 - margin, 1 + margin)


def survey_time(out: Path) -> Iterator[Figure]:
    minutes = bench(out, "--study", "survey", "--stage", "synth", "--jobs", "2", "--no-cache")
    yield Figure("The survey at synth from a cold cache, minutes", minutes, most=30)


def large_route(design: str, out: Path) -> Iterator[Figure]:
    yield Figure(f"{design} routed, minutes", bench(out, design, "--no-cache"), most=30)
    steps = record_of(out, design, "route").provenance.steps
    yield Figure(f"{design} routed, GB", max(s.peak_memory_mb for s in steps) / 1024, most=6)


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
