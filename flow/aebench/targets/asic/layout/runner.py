"""Runs the flows of flows.py as cached steps."""

import os
import re
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

from aebench.engine.parallel import THREADS
from aebench.engine.steps import File, Result, step
from aebench.engine.workspace import Workspace
from aebench.errors import Message
from aebench.locations import plain_path
from aebench.schema import Inert
from aebench.targets.asic.layout.context import LayoutContext
from aebench.targets.asic.layout.request import REPLY, REQUEST, Reply, Request
from aebench.targets.asic.timing.constraints import TCL

_LOG = "librelane.log"
_MAIN = Path(__file__).with_name("librelane_main.py")
# Set-up is the optimiser's job. With a clock this slow, it does not steer hold repair.
_RELAXED_NS = 1000.0
_EXTRA_OUTPUTS = ("positions.tsv", "ports.tsv", "rows.txt", "estimated.spef")
_KEPT_SUFFIXES = (".log", ".rpt", ".drc")


@dataclass(frozen=True)
class Layout:
    """The views of a design after some flows, and the last flow's own results."""

    views: Mapping[str, File]
    last: Result[dict[str, float]] | None = None

    def metric(self, name: str) -> float:
        assert self.last
        return self.last.value[name]

    def file(self, pattern: str) -> File:
        """The last flow's last file whose path matches a regular expression."""
        assert self.last
        return self.last.file([name for name in self.last.files if re.search(pattern, name)][-1])


@dataclass(frozen=True)
class _Site:
    """The PDK as LibreLane takes it."""

    root: Inert[Path]
    folder: str
    library: str
    tracks: str
    digest: str


def run_flow(
    context: LayoutContext,
    title: Message,
    flow: str,
    start: Layout,
    config: Mapping[str, object],
    *,
    tools: tuple[str, ...] = ("openroad",),
    period_ns: float = _RELAXED_NS,
) -> Layout:
    """Values of `config` that are a File are passed as its path."""
    technology, settings = context.pdk.technology, context.layout
    common = {
        "DESIGN_NAME": context.top,
        "CLOCK_PORT": context.constraints.clock_port,
        "EXTRA_EXCLUDED_CELLS": [*technology.dont_use],
        "PRIMARY_GDSII_STREAMOUT_TOOL": "klayout",
        "STA_THREADS": THREADS,
    }
    site = _Site(
        context.pdk.root,
        technology.folder,
        settings.library,
        settings.tracks,
        context.pdk.digest(True),
    )
    result = _run.titled(title).using(*tools)(
        context.steps,
        flow,
        site,
        context.constraints.sdc(period_ns, 0 if "odb" in start.views else None),
        dict(sorted((common | settings.librelane | dict(config)).items())),
        {name: file for name, file in sorted(start.views.items()) if ":" not in name},
    )
    made = {
        Path(name).stem: result.file(name) for name in result.files if name.startswith("views/")
    }
    return Layout(
        {**start.views, **{_view_name(stem): file for stem, file in made.items()}}, result
    )


def timing_settings(context: LayoutContext) -> dict[str, object]:
    """For the flows that time a design with estimated wires."""
    return {
        "AEBENCH_LATENCY_SCRIPT": TCL / "latency.tcl",
        "AEBENCH_WIRE_RESISTANCE": context.layout.wire_kohm_per_um,
        "AEBENCH_WIRE_CAPACITANCE": context.layout.wire_pf_per_um,
    }


@step("Run a LibreLane flow", tools=["librelane"])
def _run(
    work: Workspace,
    flow: str,
    site: _Site,
    sdc: str,
    config: Mapping[str, object],
    views: Mapping[str, File],
) -> dict[str, float]:
    work.write("constraints.sdc", sdc)
    values = {name: str(v.path) if isinstance(v, File) else v for name, v in config.items()}
    values["PNR_SDC_FILE"] = str(work.folder / "constraints.sdc")
    if site.tracks:
        work.write("tracks.info", site.tracks)
        values["FP_TRACKS_INFO"] = str(work.folder / "tracks.info")
    request = Request(
        flow=flow,
        folder=str(work.folder),
        pdk_root=str(site.root),
        pdk=site.folder,
        library=site.library,
        config=values,
        views={name: str(file.path) for name, file in views.items()},
    )
    return _perform(work, request)


def _view_name(stem: str) -> str:
    return stem.replace("@", ":").replace("%", "*")


def _python() -> list[str]:
    """An interpreter that finds LibreLane under a plain path, as it does not quote its own."""
    packages = Path(str(metadata.distribution("librelane").locate_file(""))).resolve()
    if plain_path(packages) == packages:
        return [sys.executable, "-P"]
    search = filter(None, [os.environ.get("PYTHONPATH"), str(plain_path(packages))])
    return ["env", f"PYTHONPATH={os.pathsep.join(search)}", sys.executable, "-P"]


def _perform(work: Workspace, request: Request) -> dict[str, float]:
    work.write(REQUEST, request.model_dump_json(indent=1))
    # Idle threads would otherwise spin, and slow down the jobs beside them.
    command = ["env", "OMP_WAIT_POLICY=passive", *_python(), str(_MAIN)]
    outcome = work.attempt(command, _LOG)
    if outcome.status:
        raise work.failure(f"LibreLane {outcome.describe()}", _LOG)
    reply = Reply.model_validate_json(work.read(REPLY))
    if reply.error:
        lines = [line for line in reply.error.splitlines() if line.strip()][:4]
        raise work.failure("\n".join(lines).partition(" Please check")[0], reply.log or _LOG)

    # The final views and the logs stay; each LibreLane step's own copy of the design goes.
    (work.folder / "views").mkdir()
    for name, path in reply.views.items():
        stem = name.replace(":", "@").replace("*", "%")
        (work.folder / "views" / f"{stem}{Path(path).suffix}").hardlink_to(path)
    for file in list((work.folder / "runs").rglob("*")):
        if any(file.match(pattern) for pattern in _EXTRA_OUTPUTS):
            file.rename(work.folder / file.name)
        elif file.is_file() and file.suffix not in _KEPT_SUFFIXES:
            file.unlink()
    return reply.metrics
