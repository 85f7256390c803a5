"""Builds a simulator from Verilog. The compiler is called directly, so no makefile is involved."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from aebench.engine.steps import THREADS, Steps, Workspace, side_by_side
from aebench.simulation.harness import HARNESS

SIMULATOR = "simulator"
TOOLS = ("verilator", "c++")
BUILD_LOG = "build.log"

_CPP = Path(__file__).parent / "cpp"
_RUNTIME_SOURCES = ("verilated.cpp", "verilated_threads.cpp", "verilated_vcd_c.cpp")
_FLAGS = ("-std=gnu++17", "-w", "-DVL_TIME_CONTEXT", "-DVM_COVERAGE=0", "-DVM_SC=0")
# Sizes of generated C++. Above these, a second compiler saves more time than its start costs, and
# optimising costs more than it saves in the simulation.
_ONE_UNIT_BYTES = 5_000_000
_OPTIMISED_BYTES = 1_500_000


class Builder:
    """Compiles the host and Verilator's run-time library once, and any number of cores."""

    def __init__(self, steps: Steps) -> None:
        self._runtime = steps.run(
            "Compile the simulation host",
            _build_runtime,
            type(None),
            inputs="runtime",
            code=["simulation/cpp", "simulation/verilator.py"],
            tools=TOOLS,
        )

    def build(
        self, work: Workspace, sources: Sequence[str], *, optimise: bool = True, trace: bool = False
    ) -> None:
        """Makes the program SIMULATOR in `work` from `sources`, which hold the harness."""
        objects = work.folder / "objects"
        command = ["verilator", "--cc", "--top-module", HARNESS, "--prefix", "Vharness"]
        command += ["--Mdir", objects.name, "--no-timing", "--timescale", "1ns/1ns"]
        command += ["-Wno-fatal", "-Wno-lint", "-Wno-style", "--x-initial", "unique"]
        command += ["--x-assign", "unique", "--output-split-cfuncs", "1000", "--output-groups", "0"]
        # As synthesis reads it. Assertions would also fire on the random state before the reset.
        command += ["-DSYNTHESIS", "--no-assert"]
        # That pass shrinks RTL. On a netlist it gains no speed, and costs much time and memory.
        command += [] if optimise else ["-fno-dfg"]
        command += ["--trace-vcd", "--trace-underscore"] if trace else []
        outcome = work.attempt([*command, *sources], BUILD_LOG)
        if outcome.status:
            errors = [line for line in work.read(BUILD_LOG).splitlines() if "%Error" in line]
            head = f"Verilator {outcome.describe()}"
            raise work.failure("\n".join([head, *errors[:4]]), BUILD_LOG)

        # Parsing Verilator's headers costs more than most files' own code, so files are joined.
        files = sorted(objects.glob("*.cpp"), key=lambda file: -file.stat().st_size)
        size = sum(file.stat().st_size for file in files)
        count = THREADS if size > _ONE_UNIT_BYTES else 1
        units = [files[start::count] for start in range(count)]
        units[-1].append(_CPP / "core.cpp")
        level = "-O1" if optimise and size < _OPTIMISED_BYTES else "-Og"
        flags = [*_flags(work), f"-DVM_TRACE={int(trace)}", level]

        def compile_unit(index: int) -> Path:
            unit = objects / f"unit{index}"
            includes = [word for file in _in_order(units[index]) for word in ("-include", file)]
            compiler = ["c++", *flags, f"-I{objects}", *includes, "-x", "c++", "-c", "/dev/null"]
            work.run([*compiler, "-o", unit], BUILD_LOG)
            return unit

        compiled = side_by_side(compile_unit, range(len(units)))
        runtime = sorted(self._runtime.folder.glob("*.o"))
        link = ["c++", "-pthread", "-static-libstdc++", "-static-libgcc", "-s", "-o", SIMULATOR]
        work.run([*link, *compiled, *runtime], BUILD_LOG)
        shutil.rmtree(objects)


def _in_order(files: Sequence[Path]) -> list[Path]:
    """Verilator's "slow" files, half of its code, run only once. They go last, unoptimised."""
    slow = [file for file in files if file.stem.endswith("__Slow")]
    fast = [file for file in files if file not in slow]
    return [*fast, _CPP / "cold_begin.h", *slow, _CPP / "cold_end.h"]


def _include_folder(work: Workspace) -> Path:
    (work.folder / "root.txt").unlink(missing_ok=True)
    work.run(["verilator", "--getenv", "VERILATOR_ROOT"], "root.txt")
    return Path(work.read("root.txt").strip(), "include")


def _flags(work: Workspace) -> list[str]:
    include = _include_folder(work)
    return [*_FLAGS, f"-I{include}", f"-I{include / 'vltstd'}", f"-I{_CPP}"]


def _build_runtime(work: Workspace) -> None:
    flags, include = _flags(work), _include_folder(work)
    jobs = [(include / name, "-O1") for name in _RUNTIME_SOURCES] + [(_CPP / "host.cpp", "-O2")]
    side_by_side(lambda job: work.run(["c++", *flags, job[1], "-c", job[0]], BUILD_LOG), jobs)
