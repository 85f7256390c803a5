"""A folder of programs named `yosys`, `openroad` and so on, that start the installed packages."""

import shlex
import shutil
from collections.abc import Sequence
from pathlib import Path

from aebench.files import hash_text, hash_tree
from aebench.toolchain.folders import fill_once

SHIMS = Path(__file__).parent / "shims"
TCL_CONFIG = "aebench-tcl-config"


def launchers(installed: Path) -> Path:
    version = hash_text(hash_tree(SHIMS) + hash_tree(Path(__file__)))[:12]
    return fill_once(installed / f"bin-{version}", lambda folder: _write(folder, installed))


def under_pinned_glibc(installed: Path) -> list[object]:
    """The words before a program that is to run with the pinned C library."""
    glibc = installed / "glibc/x86_64-conda-linux-gnu/sysroot/lib64"
    return [glibc / "ld-linux-x86-64.so.2", "--library-path", f"{glibc}:{installed / 'tools/lib'}"]


def _write(folder: Path, installed: Path) -> None:
    shims = folder / "shims"
    shutil.copytree(SHIMS, shims, ignore=shutil.ignore_patterns("__pycache__"))
    tools, wheels = installed / "tools", installed / "wheels"
    python = [tools / "bin/python3.12", "-I"]

    # OpenROAD runs under the pinned C library on every host, so its arithmetic is the same too.
    loader = under_pinned_glibc(installed)
    commands: dict[str, Sequence[object]] = {
        "openroad": [*loader, *python, shims / "openroad_main.py", wheels],
        "yosys": [*python, shims / "yosys_main.py", wheels],
        "yosys-abc": [wheels / "pyosys/yosys-abc"],
        "verilator": [
            "env",
            f"VERILATOR_ROOT={tools / 'share/verilator'}",
            tools / "bin/verilator_bin",
        ],
        "c++": [tools / "bin/x86_64-conda-linux-gnu-c++"],
        "magic": [*python, shims / "magic_main.py", tools / "bin/magic"],
        TCL_CONFIG: [*python, shims / "tcl_config_main.py"],
        "iverilog": [tools / "bin/iverilog"],
        "vvp": [tools / "bin/vvp"],
    }
    for name, words in commands.items():
        write_launcher(folder / name, words)


def write_launcher(program: Path, words: Sequence[object]) -> None:
    program.write_text(f'#!/bin/sh\nexec {shlex.join(map(str, words))} "$@"\n')
    program.chmod(0o755)
