"""Our flow against LibreLane's Classic flow with matched settings: same RTL, SDC and tools."""

import json
import math
import os
import shlex
import shutil
import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from aebench.campaign.store import files_folder
from aebench.catalog.rtl import Rtl
from aebench.engine.steps import File, Steps, steps_folder
from aebench.engine.workspace import Workspace
from aebench.record import DEFAULT_SEED, record_path
from aebench.rtl.staging import stage
from aebench.targets.asic.layout.context import LayoutContext
from aebench.toolchain import install
from aebench.toolchain.tools import Toolchain, toolchain
from perf.campaigns import bench, metrics_of
from perf.figure import Figure
from perf.ratios import area_times_period
from perf.subject import area_and_period, prepared

_STOCK = Path(__file__).parent / "stock"
_LOG = "librelane.log"
_TYPICAL = "nom_tt_025C_1v80"
# Each strategy with the period that it is asked for, over ours. Asked for ours, the Classic flow
# spends area on a clock that it cannot reach.
_SWEEP = (("AREA 0", 1.27), ("AREA 0", 1.5), ("AREA 2", 1.27), ("AREA 3", 1.1), ("DELAY 0", 1.27))
# LibreLane reads one SDC file before and after it has built the clock tree.
_BY_STEP = """
if {[info exists ::env(OPENLANE_SDC_IDEAL_CLOCKS)] && $::env(OPENLANE_SDC_IDEAL_CLOCKS)} {
%s} else {
%s}
"""


def against_classic(designs: Sequence[str], out: Path) -> Iterator[Figure]:
    for name in designs:
        bench(out, name)
        ours, latency_ns = metrics_of(out, name, "route"), _latency_ns(out, name)
        assert ours.fmax_mhz
        runs = {}
        for strategy, share in _SWEEP:
            asked_ns = round(share * 1000 / ours.fmax_mhz, 1)
            title = f"{strategy} asked for {asked_ns} ns"
            folder = out.absolute() / "classic" / name / title.replace(" ", "-")
            runs[title] = classic(name, folder, strategy, asked_ns, latency_ns)
        best = min(runs, key=lambda title: math.prod(runs[title]))
        area_um2, period_ns = runs[best]
        yield Figure(
            f"{name}: area × period over LibreLane's best",
            area_times_period(ours, name) / (area_um2 * period_ns),
            most=0.58,
            detail=f"{ours.area_um2:.0f} µm² at {1000 / ours.fmax_mhz:.3f} ns; "
            f"{area_um2:.0f} µm² at {period_ns:.3f} ns, with {best}",
        )


def _latency_ns(out: Path, name: str) -> float:
    """Of our clock tree. The Classic flow's ports are timed from it while that flow optimises."""
    files = files_folder(record_path(out, "sky130hd", "route", name, None, DEFAULT_SEED))
    return float((files / "constraints.sdc").read_text().split("set io_latency_ns ")[1].split()[0])


def classic(
    name: str, folder: Path, strategy: str, period_ns: float, latency_ns: float
) -> tuple[float, float]:
    """The area and the period that the Classic flow reaches."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    with steps_folder() as cache:
        testbench, context = prepared(Steps(cache, toolchain()), name)
        work = Workspace(folder, _with_stock_launchers(context.steps.tools, folder / "bin"))
        run_classic(work, context, testbench.rtl, strategy, period_ns, latency_ns)
        final = folder / "runs/stock/final"
        (verilog,), (spef,) = final.glob("nl/*.v"), final.glob("spef/nom/*.spef")
        return area_and_period(context, File.at(verilog), File.at(spef))


def _matched(context: LayoutContext) -> dict[str, object]:
    """The freedoms that our flow has: all cells, one corner to meet, and no buffers on ports."""
    (cells,) = context.pdk.folder.glob(
        f"libs.tech/*lane/{context.layout.library}/drc_exclude.cells"
    )
    return {
        "SYNTH_EXCLUDED_CELL_FILE": str(cells),
        "RSZ_CORNERS": [_TYPICAL],
        "CTS_CORNERS": [_TYPICAL],
        "DESIGN_REPAIR_BUFFER_INPUT_PORTS": False,
        "DESIGN_REPAIR_BUFFER_OUTPUT_PORTS": False,
        "FP_CORE_UTIL": 50,
        "MAX_FANOUT_CONSTRAINT": 32,
    }


def run_classic(
    work: Workspace,
    context: LayoutContext,
    rtl: Rtl,
    strategy: str,
    period_ns: float,
    latency_ns: float,
) -> None:
    """As far as extraction, since sign-off changes neither area nor period."""
    sdc = context.constraints.sdc
    work.write("constraints.sdc", _BY_STEP % (sdc(period_ns), sdc(period_ns, latency_ns)))
    config = {
        "DESIGN_NAME": rtl.top,
        "VERILOG_FILES": [f"dir::{name}" for name in stage(rtl, work.folder)],
        "VERILOG_INCLUDE_DIRS": ["dir::."],
        "USE_SLANG": True,
        "SYNTH_PARAMETERS": [f"{name}={value}" for name, value in rtl.parameters.items()],
        "SYNTH_STRATEGY": strategy,
        "CLOCK_PORT": rtl.clock,
        "CLOCK_PERIOD": period_ns,
        "PNR_SDC_FILE": "dir::constraints.sdc",
        "SIGNOFF_SDC_FILE": "dir::constraints.sdc",
    }
    work.write("config.json", json.dumps(config | _matched(context), indent=1))
    command = [sys.executable, "-m", "librelane", "--manual-pdk", "--hide-progress-bar"]
    command += ["--pdk-root", str(context.pdk.root), "--pdk", context.pdk.technology.folder]
    command += ["--to", "OpenROAD.RCX", "--run-tag", "stock", "config.json"]
    work.attempt(command, _LOG, math.inf)
    if not list(work.folder.glob("runs/stock/final/spef")):
        raise work.failure("the Classic flow did not get to its end", _LOG)


def _with_stock_launchers(tools: Toolchain, folder: Path) -> Toolchain:
    path, installed = tools.environment["PATH"], install.folder()
    ours = {name: Path(str(shutil.which(name, path=path))) for name in ("yosys", "openroad")}
    scripts = {
        "sta": f"for STA_SCRIPT; do :; done; export STA_SCRIPT\nexec {ours['openroad']} "
        + shlex.quote(str(_STOCK / "sta.tcl"))
    }
    for name, flag in {"yosys": "-y", "openroad": "-python"}.items():
        # Our launcher's own interpreter and C library, with another script.
        interpreter = ours[name].read_text().splitlines()[1].partition(" -I ")[0]
        launch = shlex.join(map(str, [_STOCK / "launch.py", installed / "wheels", name]))
        scripts[name] = (
            f'case " $* " in *" {flag} "*) {interpreter} -s {launch} "$@";; esac\n'
            f'exec {ours[name]} "$@"'
        )
    folder.mkdir()
    for name, script in scripts.items():
        (folder / name).write_text(f"#!/bin/sh\n{script}\n")
        (folder / name).chmod(0o755)
    search = os.pathsep.join([str(folder), str(Path(sys.executable).parent), path])
    return replace(tools, environment={**tools.environment, "PATH": search})
