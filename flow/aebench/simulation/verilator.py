"""Builds a simulator from Verilog. The compiler is called directly, so no makefile is involved."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from aebench.catalog.reading.assertions import MACRO
from aebench.catalog.rtl import Rtl, Source
from aebench.engine.parallel import THREADS, side_by_side
from aebench.engine.steps import File, Steps, step
from aebench.engine.workspace import Workspace
from aebench.errors import Message
from aebench.rtl.staging import stage
from aebench.simulation.harness import HARNESS
from aebench.toolchain.compiler import STRICT_WARNINGS

SIMULATOR = "simulator"
TOOLS = ("verilator", "c++")
BUILD_LOG = "build.log"

_CPP = Path(__file__).parent / "cpp"
_RUNTIME_SOURCES = ("verilated.cpp", "verilated_threads.cpp", "verilated_vcd_c.cpp")
_FLAGS = ("-std=gnu++17", "-DVL_TIME_CONTEXT", "-DVM_COVERAGE=0", "-DVM_SC=0")
# Sizes of generated C++. Above these, a second compiler saves more time than its start costs, and
# optimising costs more than it saves in the simulation.
_ONE_UNIT_BYTES = 5_000_000
_OPTIMISED_BYTES = 1_500_000


@dataclass(frozen=True)
class Build:
    """All that a simulator is made of."""

    runtime: tuple[File, ...]
    rtl: Rtl | None
    sources: tuple[Source, ...]  # With the harness and its list of channels.
    netlist: str = ""
    optimise: bool = True


def runtime(steps: Steps) -> tuple[File, ...]:
    """The host and Verilator's run-time library, which are compiled once for all cores."""
    built = _compile_runtime(steps)
    return tuple(built.file(name) for name in built.files if name.endswith(".o"))


@step("Build the simulator", tools=TOOLS)
def build_simulator(work: Workspace, build: Build) -> None:
    make_program(work, build)


def make_program(work: Workspace, build: Build, trace: bool = False) -> None:
    """Makes SIMULATOR in `work`."""
    sources = stage(build.rtl, work.folder) if build.rtl else []
    asserts = bool(build.rtl and build.rtl.assertions)
    sources = [str(_CPP / "assertions.sv")] * asserts + sources
    for source in (Source(name="netlist.sv", text=build.netlist), *build.sources):
        work.write(source.name, source.text)
        sources += [] if source.name.endswith(".h") else [source.name]
    objects = work.folder / "objects"
    command = ["verilator", "--cc", "--top-module", HARNESS, "--prefix", "Vharness"]
    command += ["--Mdir", objects.name, "--no-timing", "--timescale", "1ns/1ns"]
    command += ["-Wno-fatal", "-Wno-lint", "-Wno-style", "--x-initial", "unique"]
    command += ["--x-assign", "unique", "--output-split-cfuncs", "1000", "--output-groups", "0"]
    command += ["--assert", f"-D{MACRO}"] if asserts else ["--no-assert"]
    command += ["-Wno-ENUMVALUE", "-Wno-BLKANDNBLK"]
    command += ["--preproc-token-limit", str(2**30)]  # An expanded macro is one line.
    # That pass shrinks RTL. On a netlist it gains no speed, and costs much time and memory.
    command += [] if build.optimise else ["-fno-dfg"]
    command += ["--trace-vcd", "--trace-underscore"] if trace else []
    outcome = work.attempt([*command, *sources], BUILD_LOG)
    if outcome.status:
        errors = [line for line in work.read(BUILD_LOG).splitlines() if "%Error" in line]
        message = Message("\n".join([f"Verilator {outcome.describe()}", *errors[:4]]))
        raise work.failure(message, BUILD_LOG)

    # Parsing Verilator's headers costs more than most files' own code, so files are joined.
    files = sorted(objects.glob("*.cpp"), key=lambda file: -file.stat().st_size)
    size = sum(file.stat().st_size for file in files)
    count = THREADS if size > _ONE_UNIT_BYTES else 1
    units = [files[start::count] for start in range(count)]
    units[-1].append(_CPP / "core.cpp")
    level = "-O1" if build.optimise and size < _OPTIMISED_BYTES else "-Og"
    # Verilator's output is not ours to keep free of warnings.
    flags = [*_flags(work), "-w", f"-DVM_TRACE={int(trace)}", level]

    def compile_unit(index: int) -> Path:
        unit = objects / f"unit{index}"
        includes = [word for file in _in_order(units[index]) for word in ("-include", file)]
        compiler = ["c++", *flags, "-I.", f"-I{objects}", *includes, "-x", "c++", "-c", "/dev/null"]
        work.run([*compiler, "-o", unit], BUILD_LOG)
        return unit

    compiled = side_by_side(compile_unit, range(len(units)))
    link = ["c++", "-pthread", "-static-libstdc++", "-static-libgcc", "-s", "-o", SIMULATOR]
    work.run([*link, *compiled, *(file.path for file in build.runtime)], BUILD_LOG)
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
    return [*_FLAGS, f"-isystem{include}", f"-isystem{include / 'vltstd'}", f"-I{_CPP}"]


@step("Compile the simulation host", tools=TOOLS)
def _compile_runtime(work: Workspace) -> None:
    flags, include = _flags(work), _include_folder(work)
    jobs: list[list[str | Path]] = [["-w", "-O1", include / name] for name in _RUNTIME_SOURCES]
    jobs.append([*STRICT_WARNINGS, "-O2", _CPP / "host.cpp"])
    side_by_side(lambda job: work.run(["c++", *flags, "-c", *job], BUILD_LOG), jobs)
