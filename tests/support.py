"""What tests of several folders share."""

import os
import subprocess
import sys
import time
from pathlib import Path

from aebench.catalog.design import BUILT_IN, load_design
from aebench.engine.workspace import Workspace
from aebench.simulation import verification
from aebench.simulation.operations import Manner, Scene
from aebench.toolchain import install
from aebench.toolchain.tools import toolchain

ROOT = Path(__file__).parents[1]
FIXTURES = ROOT / "tests" / "fixtures"
TINY_PDK = FIXTURES / "tiny_pdk"
TINY_SYNTH = ("--tech", TINY_PDK / "tiny.toml", "--stage", "synth")
VECTORS = ROOT / "tests" / "vectors"
VERILATOR_RUNTIME = {}  # Its object files, kept from one `run_bench` to the next.


def read_records(path):
    """The file's records as dictionaries of hex strings, read without the flow's reader."""
    records = []
    for line in path.read_text().splitlines():
        if "=" in line and not line.startswith("#"):
            key, value = (part.strip() for part in line.split("=", 1))
            if key == "Count":
                records.append({})
            records[-1][key] = value
    assert records
    return records


def run_tool(command, cwd):
    """Runs a pinned tool, with make and the compiler that Verilator's makefiles ask for."""
    env = dict(toolchain().environment)
    env["PATH"] += os.pathsep + str(install.folder() / "tools/bin")
    result = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True, check=False)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def sources_of(design):
    """The paths of a built-in design's RTL, in compile order."""
    return [BUILT_IN / source.name for source in load_design(design).rtl.sources]


def run_bench(folder, top, files):
    """Builds and runs a self-checking SystemVerilog bench, and returns what it printed."""
    options = ["--binary", "--relative-includes", "-Wno-fatal", "-j", "2"]
    options += ["-MAKEFLAGS", "OPT_FAST=-O0 OPT_GLOBAL=-O0 VM_PARALLEL_BUILDS=0"]
    objects = folder / "obj_dir"
    objects.mkdir(exist_ok=True)
    for name, code in VERILATOR_RUNTIME.items():
        (objects / name).write_bytes(code)
        options += ["-MAKEFLAGS", f"--old-file={name}"]
    run_tool(["verilator", *options, "--top-module", top, "-o", "bench", *files], folder)
    VERILATOR_RUNTIME.update(
        {path.name: path.read_bytes() for path in objects.glob("verilated*.o")}
    )
    return run_tool([objects / "bench"], folder)


def play(bench, scene, folder):
    """Plays a scene on a testbench's RTL, and returns its operations' spans. A fault raises."""
    return bench.rtl_simulator().play(Workspace(folder, toolchain()), [scene], 1)[scene.title]


def bench_with(steps, name, parameters):
    """The testbench of a built-in design, with some of its parameters changed."""
    design = load_design(name)
    rtl = design.rtl.model_copy(update={"parameters": design.rtl.parameters | parameters})
    return verification.Testbench.prepare(steps, design.model_copy(update={"rtl": rtl}), 1)


def play_both_ways(bench, encryptions, folder):
    """Plays each encryption and then its decryption."""
    operations = tuple(op for each in encryptions for op in (each, each.inverse()))
    return play(bench, Scene(title="both ways", manner=Manner.EAGER, operations=operations), folder)


def environment(**changes):
    """This process's own, with changes; a variable set to None is removed."""
    return {name: str(value) for name, value in (os.environ | changes).items() if value is not None}


def aebench(*arguments, cwd, **env):
    """Runs the command as a user would."""
    result = subprocess.run(
        [sys.executable, "-m", "aebench", *map(str, arguments)],
        cwd=cwd,
        env=environment(**env),
        capture_output=True,
        text=True,
        check=False,
    )
    assert "Traceback" not in result.stderr, result.stderr
    return result


def bench_tiny(design, *arguments, cwd, **env):
    """`aebench bench` on the tests' own cell library."""
    return aebench(
        "bench", design, *TINY_SYNTH, *arguments, cwd=cwd, **{"PDK_ROOT": TINY_PDK} | env
    )


def wait_for(condition):
    deadline = time.monotonic() + 300
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)
