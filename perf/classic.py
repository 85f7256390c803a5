"""Our flow against LibreLane's Classic flow at its defaults: same RTL, SDC, period and tools."""

import json
import math
import os
import shlex
import shutil
import sys
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from aebench.catalog.rtl import Rtl
from aebench.engine.steps import File, Steps, steps_folder
from aebench.engine.workspace import Workspace
from aebench.rtl.staging import stage
from aebench.targets.asic.context import Context
from aebench.targets.asic.layout.search import lay_out
from aebench.targets.asic.netlist.area import counted_cells, measure_area
from aebench.targets.asic.netlist.netlist import read_verilog
from aebench.targets.asic.synthesis import synthesise
from aebench.targets.asic.timing.paths import measure_timing
from aebench.toolchain import install
from aebench.toolchain.tools import Toolchain, toolchain
from perf.campaigns import bench, metrics_of
from perf.figure import Figure
from perf.subject import prepared

_STOCK = Path(__file__).parent / "stock"
_LOG = "librelane.log"
# Left out are the steps that need a newer Magic, and KLayout's DRC, which our flow has not either.
_LEFT_OUT = {
    "PRIMARY_GDSII_STREAMOUT_TOOL": "klayout",
    "RUN_MAGIC_STREAMOUT": False,
    "RUN_KLAYOUT_XOR": False,
    "RUN_MAGIC_WRITE_LEF": False,
    "RUN_KLAYOUT_DRC": False,
}
# LibreLane reads one SDC file before and after it has built the clock tree.
_BY_STEP = """
if {[info exists ::env(OPENLANE_SDC_IDEAL_CLOCKS)] && $::env(OPENLANE_SDC_IDEAL_CLOCKS)} {
%s} else {
%s}
"""


def against_stock(designs: Sequence[str], out: Path) -> Iterator[Figure]:
    for name in designs:
        bench(out, name)
        ours = metrics_of(out, name, "route")
        assert ours.fmax_mhz
        assert ours.area_um2
        period_ns = round(1000 / ours.fmax_mhz, 3)
        with steps_folder(fresh=True) as cache:
            testbench, context = prepared(Steps(cache, toolchain()), name)
            started = time.monotonic()
            synthesis = synthesise(context, testbench.elaborated, period_ns)
            built = lay_out(context, synthesis, "route", period_ns)
            our_minutes = (time.monotonic() - started) / 60

            folder = out.absolute() / "stock" / name
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir(parents=True)
            work = Workspace(folder, _with_stock_launchers(context.steps.tools, folder / "bin"))
            latency_ns = built.timing.value.io_latency_ns
            minutes = run_classic(work, context, testbench.design.rtl, period_ns, latency_ns)
            area_um2, reached_ns = measure_classic(work, context)
        yield Figure(
            f"{name}: area × period over stock",
            ours.area_um2 * period_ns / (area_um2 * reached_ns),
            most=0.7,
            detail=f"{ours.area_um2:.0f} µm² at {period_ns:.3f} ns; "
            f"{area_um2:.0f} µm² at {reached_ns:.3f} ns",
        )
        detail = f"{our_minutes:.1f} and {minutes:.1f} minutes"
        yield Figure(f"{name}: time over stock", our_minutes / minutes, most=0.6, detail=detail)


def run_classic(
    work: Workspace, context: Context, rtl: Rtl, period_ns: float, latency_ns: float
) -> float:
    """The minutes that it took. Its sign-off may fail, as long as it gets to the end."""
    sdc = context.constraints.sdc
    work.write("constraints.sdc", _BY_STEP % (sdc(period_ns), sdc(period_ns, latency_ns)))
    config = {
        "DESIGN_NAME": rtl.top,
        "VERILOG_FILES": [f"dir::{name}" for name in stage(rtl, work.folder)],
        "USE_SLANG": True,
        "SYNTH_PARAMETERS": [f"{name}={value}" for name, value in rtl.parameters.items()],
        "CLOCK_PORT": rtl.clock,
        "CLOCK_PERIOD": period_ns,
        "PNR_SDC_FILE": "dir::constraints.sdc",
        "SIGNOFF_SDC_FILE": "dir::constraints.sdc",
    }
    work.write("config.json", json.dumps(config | _LEFT_OUT, indent=1))
    command = [sys.executable, "-m", "librelane", "--manual-pdk", "--hide-progress-bar"]
    command += ["--pdk-root", str(context.pdk.root), "--pdk", context.pdk.technology.folder]
    command += ["--skip", "Odb.CheckDesignAntennaProperties", "--run-tag", "stock", "config.json"]
    started = time.monotonic()
    work.attempt(command, _LOG, math.inf)
    if not (work.folder / "runs/stock/final").is_dir():
        raise work.failure("the Classic flow did not get to its end", _LOG)
    return (time.monotonic() - started) / 60


def measure_classic(work: Workspace, context: Context) -> tuple[float, float]:
    """Area and period, by the method that gives ours."""
    final = work.folder / "runs/stock/final"
    (verilog,), (spef,) = final.glob("nl/*.v"), final.glob("spef/nom/*.spef")
    netlist = read_verilog(work, verilog, context.top)
    counted = counted_cells(netlist, context.library, context.pdk.technology)
    subject = context.subject(File.at(verilog), File.at(spef))
    timing = measure_timing(context.steps, subject).value
    return measure_area(counted, context.library).area_um2, timing.period_ns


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
