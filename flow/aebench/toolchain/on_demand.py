"""The tools that few jobs need: nextpnr for an FPGA, and Zig's C compiler for firmware."""

import shutil
import sys
from functools import cache
from pathlib import Path

from aebench.errors import RequestError
from aebench.files import hash_file, hash_text
from aebench.locations import cache_root
from aebench.toolchain import install
from aebench.toolchain.folders import fill_once
from aebench.toolchain.launchers import SHIMS, write_launcher
from aebench.toolchain.pins import Package, pins
from aebench.toolchain.search import first_line

NEXTPNR, ZIG = "nextpnr-ecp5", "zig"
# With the word that makes each print its version.
ON_DEMAND = {NEXTPNR: "--version", ZIG: "version"}
NEXTPNR_MAIN = "nextpnr_main.py"


def pin(tool: str) -> Package:
    """Of all its packages together."""
    packages = list(pins().on_demand[tool].values())
    sha256 = hash_text(" ".join(package.sha256 for package in packages))
    return Package(version=packages[0].version, sha256=sha256)


def folder(tool: str) -> Path:
    identity = f"{pin(tool).sha256} {install.folder().name} {hash_file(SHIMS / NEXTPNR_MAIN)}"
    return cache_root() / "on-demand" / hash_text(identity)[:12]


@cache
def obtain(tool: str) -> Path:
    """The folder that holds the program. The pinned tools must be installed."""
    return fill_once(folder(tool), lambda root: _install(tool, root)) / "bin"


def _install(tool: str, root: Path) -> None:
    print(f"Installing {tool} {pin(tool).version} (once)", file=sys.stderr)
    python = install.folder() / "tools/bin/python3.12"
    install.install_wheels(tool, pins().on_demand[tool], root, python)
    commands: dict[str, list[object]] = {
        NEXTPNR: [python, "-I", shutil.copy(SHIMS / NEXTPNR_MAIN, root), root],
        ZIG: [root / "wheels/ziglang/zig"],
    }
    program = root / "bin" / tool
    program.parent.mkdir()
    write_launcher(program, commands[tool])
    # nextpnr compiles itself as it first starts, which two jobs must not do at once.
    if not version_of(str(program), tool):
        raise RequestError(f"{tool} was installed, but does not start: {program}")


def version_of(program: str, tool: str) -> str:
    """Nothing if it does not start. nextpnr prints its version as an error message."""
    return first_line("sh", "-c", 'exec "$0" "$1" 2>&1', program, ON_DEMAND[tool])
