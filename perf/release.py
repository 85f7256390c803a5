"""Today's flow against that of the last release, on the release's RTL, each from a cold cache."""

import os
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import geometric_mean
from tempfile import TemporaryDirectory

from aebench.errors import RequestError
from aebench.toolchain.launchers import write_launcher
from aebench.toolchain.netgen import obtain_netgen
from perf.campaigns import bench, record_of
from perf.figure import Figure
from perf.ratios import area_times_period

RELEASE = "20c280a"
_ROOT = Path(__file__).parents[1]


def against_release(designs: Sequence[str], out: Path) -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        release = _unpacked(Path(folder))
        sides = {_ROOT: out / "today", release: out / RELEASE}
        pairs = [[_routed(name, release, *side) for side in sides.items()] for name in designs]
    for index, (title, most) in enumerate({"Area × period": 0.9, "Time to route": 0.5}.items()):
        ratios = [new[index] / old[index] for new, old in pairs]
        detail = ", ".join(f"{name} {r:.2f}" for name, r in zip(designs, ratios, strict=True))
        title += f" over that at {RELEASE}, geometric mean"
        yield Figure(title, geometric_mean(ratios), most=most, detail=detail)


def _unpacked(folder: Path) -> Path:
    archive = subprocess.run(["git", "archive", RELEASE], cwd=_ROOT, capture_output=True)
    if archive.returncode:
        raise RequestError(f"this row needs a clone with the commit {RELEASE}.")
    subprocess.run(["tar", "-x"], cwd=folder, input=archive.stdout, check=True)
    # The release runs LVS only if it finds this program.
    (folder / "bin").mkdir()
    write_launcher(folder / "bin/netgen-lvs", obtain_netgen().command)
    return folder


def _routed(name: str, release: Path, tree: Path, out: Path) -> tuple[float, float]:
    """Area × period, and minutes."""
    packages = tree / "flow", tree / "analysis", release / "designs"
    minutes = bench(
        out,
        str(release / "designs/aebench_designs" / name.replace("-", "_") / "design.toml"),
        "--no-cache",
        PYTHONPATH=os.pathsep.join(map(str, packages)),
        PATH=f"{release / 'bin'}{os.pathsep}{os.environ['PATH']}",
    )
    record = record_of(out, name, "route")
    if not (record.metrics and record.checks and record.checks.lvs_errors == 0):
        raise RequestError(f"{name} in {out} was routed without LVS, so its time is too short.")
    return area_times_period(record.metrics, name), minutes
