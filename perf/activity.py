"""Our gate-level activity against `verilator --trace-saif` through the cells' own modules."""

import os
import re
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from aebench.engine.parallel import THREADS
from aebench.engine.steps import Steps, steps_folder
from aebench.engine.workspace import Workspace
from aebench.locations import PACKAGE
from aebench.probes.power.saif import Activity
from aebench.probes.power.zero_delay import ACTIVITY, simulate_workload
from aebench.rtl.yosys import run_yosys
from aebench.simulation.harness import HARNESS, channel_list, harness
from aebench.simulation.script import script
from aebench.simulation.verification import Testbench, Verified
from aebench.targets.asic.context import Context
from aebench.targets.asic.netlist.gates import gate_model
from aebench.targets.asic.netlist.netlist import read_verilog
from aebench.targets.asic.synthesis import synthesise
from aebench.toolchain import install
from aebench.toolchain.tools import toolchain
from perf.figure import Figure
from perf.subject import prepared

_OURS = ("Build the gate-level simulator", "Simulate the power workload")
_RESET_CYCLES = 32  # simulation/cpp/host.cpp resets twice, for 8 cycles and 8 more after release.


def activity(name: str) -> Iterator[Figure]:
    with steps_folder() as cache:
        bench, context = prepared(Steps(cache, toolchain()), name)
        file = synthesise(context, bench.elaborated, None).best.netlist.path
        rtl = bench.check_rtl()
    with steps_folder(fresh=True) as cache:
        steps = Steps(cache, toolchain())
        work = Workspace(cache, steps.tools)
        netlist = read_verilog(work, file, context.top)
        model = gate_model(netlist, context.library, bench.hardened.clock)
        simulator = Verified(replace(bench, steps=steps), rtl).netlist_simulator(model)
        counted = simulate_workload(steps, simulator, bench.suite, netlist, model)
        our_s = sum(usage.seconds for usage in steps.done.values() if usage.step in _OURS)
        ours = Activity.model_validate_json(counted.file(ACTIVITY).path.read_bytes())
        plain_s, traced = traced_toggles(work, bench, context, file, ours.cycles)
    detail = f"{our_s:.0f} s and {plain_s:.0f} s"
    yield Figure(f"{name}: speed of gate-level activity", plain_s / our_s, least=5, detail=detail)
    differing = differing_pins(ours, traced)
    yield Figure(
        f"{name}: pins with another count", len(differing), most=0, detail=f"of {ours.pins}"
    )


def differing_pins(ours: Activity, traced: dict[str, dict[str, int]]) -> list[tuple[str, str]]:
    """The tracer counts a pin that starts high as having risen."""
    return [
        (instance, pin)
        for instance, pins in ours.instances.items()
        for pin, net in pins.items()
        if traced[instance][pin] - ours.nets[net][0] not in (0, 1)
    ]


def traced_toggles(
    work: Workspace, bench: Testbench, context: Context, netlist: Path, cycles: int
) -> tuple[float, dict[str, dict[str, int]]]:
    """The seconds for build and run, and each pin's toggles. Yosys makes the cells' models."""
    work.link("cells.lib", context.pdk.liberty["typical"].path)
    commands = ["read_liberty -ignore_miss_func cells.lib", "write_verilog -noattr cells.v"]
    run_yosys(work, "cells", commands)
    rtl = bench.design.rtl.model_copy(update={"parameters": {}})
    for source in (harness(rtl, bench.driver), channel_list(bench.driver)):
        work.write(source.name, source.text)
    work.write("script.txt", script(bench.driver, bench.suite.power, bench.suite.seed, None))
    path = os.pathsep.join([work.tools.environment["PATH"], str(install.folder() / "tools/bin")])
    host = PACKAGE / "simulation/cpp"
    command: list[str | Path] = ["env", f"PATH={path}", "verilator", "--cc", "--exe", "--build"]
    command += ["-j", str(THREADS), "--trace-saif", "--trace-underscore", "-Wno-fatal"]
    command += ["--top-module", HARNESS, "--prefix", "Vharness", "-CFLAGS", f"-I{host} -I.."]
    command += ["cells.v", netlist, "harness.sv", host / "host.cpp"]
    span = [str(_RESET_CYCLES - 1), str(_RESET_CYCLES - 1 + cycles)]

    started = time.monotonic()
    work.run([*command, Path(__file__).with_name("traced_core.cpp")], "traced.log")
    work.run(
        ["obj_dir/Vharness", "script.txt", "events.txt", str(bench.suite.seed), *span], "traced.log"
    )
    seconds = time.monotonic() - started

    found = re.findall(r"\(INSTANCE (\w+)\s+\(NET(.*?)\n\s+\)", work.read("traced.saif"), re.S)
    return seconds, {
        instance: {pin: int(count) for pin, count in re.findall(r"\((\w+) .*?\(TC (\d+)\)", body)}
        for instance, body in found
    }
