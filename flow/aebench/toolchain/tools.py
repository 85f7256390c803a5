"""The tools of one run: the pinned ones, or with AEBENCH_TOOLS=path those on PATH."""

import os
import re
import shutil
import subprocess
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

from aebench.errors import RequestError
from aebench.files import hash_text
from aebench.locations import cache_root
from aebench.toolchain import install
from aebench.toolchain.folders import fill_once, is_filled
from aebench.toolchain.launchers import launchers, write_launcher
from aebench.toolchain.pins import pins

NETGEN_ADVICE = (
    "Netgen is missing, so LVS is not run. Install the package netgen-lvs (Debian, Ubuntu)."
)

# The pinned tools see no other variables: LibreLane's scripts would take them for settings.
_INHERITED = ("HOME", "TMPDIR", "LD_LIBRARY_PATH", "PYTHONPATH", "PYTHONHOME")

# With the flag that makes each print its version.
PROGRAMS = {
    "yosys": "-V",
    "openroad": "-version",
    "verilator": "--version",
    "c++": "--version",
    "magic": "--version",
    "iverilog": "-V",
}


@dataclass(frozen=True)
class Toolchain:
    source: str  # "pinned" or "path".
    versions: Mapping[str, str]  # Of the tools that are present.
    environment: Mapping[str, str]
    build: str = ""  # Tells apart installations whose versions are equal.

    def identity(self, *tools: str) -> dict[str, str]:
        """What a cache key needs to know of `tools`, all of which must be present."""
        for tool in tools:
            if tool not in self.versions:
                raise RequestError(
                    f"AEBENCH_TOOLS is `path`, but {tool} is not on PATH or does not start.\n"
                    "Add it, or unset AEBENCH_TOOLS to use the pinned tools."
                )
        return {tool: f"{self.versions[tool]} {self.build}" for tool in tools}


def uses_path() -> bool:
    choice = os.environ.get("AEBENCH_TOOLS") or "pinned"
    if choice not in ("pinned", "path"):
        raise RequestError(f"AEBENCH_TOOLS is `{choice}`; it must be `pinned` or `path`.")
    return choice == "path"


def toolchain(announce: Callable[[str], None] = lambda message: None) -> Toolchain:
    """Finds the tools, and installs the pinned ones if this is their first use."""
    inherited = dict(os.environ)
    search = [os.environ.get("PATH", os.defpath)]
    versions = {name: metadata.version(name) for name in ("librelane", "klayout")}
    if uses_path():
        source, build = "path", ""
        found = {tool: first_line(tool, flag) for tool, flag in PROGRAMS.items()}
        versions |= {tool: version for tool, version in found.items() if version}
    else:
        install.check_platform()
        installed = install.folder()
        if not is_filled(installed):
            announce("Installing the pinned tools (once; about 2 GB on disk)")
        programs = launchers(fill_once(installed, install.install))
        search.insert(0, str(programs))
        source, build = "pinned", f"{installed.name}/{programs.name}"
        versions |= pinned_versions()
        inherited = {name: value for name, value in inherited.items() if name in _INHERITED}
    if netgen := find_netgen():
        program, versions["netgen"] = netgen
        search.insert(0, str(_alias("netgen", program)))
    fixed = {"PATH": os.pathsep.join(search), "LC_ALL": "C.UTF-8", "PYTHONHASHSEED": "0"}
    return Toolchain(source, versions, inherited | fixed, build)


def pinned_versions() -> dict[str, str]:
    tools, wheels = pins().tools, pins().wheels
    return {
        "yosys": wheels["pyosys"].version,
        "openroad": wheels["openroad"].version,
        "verilator": tools["verilator"].version,
        "c++": tools["gxx_impl_linux-64"].version,
        "magic": tools["magic"].version,
        "iverilog": tools["iverilog"].version,
    }


def find_netgen() -> tuple[Path, str] | None:
    """The LVS tool and its version. On Debian the name `netgen` belongs to a mesh generator."""
    for name in ("netgen-lvs", "netgen") if uses_path() else ("netgen-lvs",):
        if (program := shutil.which(name)) and (
            version := re.match(r"Netgen (\d[\d.]*)", first_line(program, "-batch", "quit"))
        ):
            return Path(program), version[1]
    return None


def first_line(*command: str) -> str:
    try:
        result = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=60,
            check=True,
        )
    except (OSError, subprocess.SubprocessError):
        return ""
    return result.stdout.strip().partition("\n")[0]


def _alias(name: str, program: Path) -> Path:
    """A folder in which `name` starts `program`."""
    return fill_once(
        cache_root() / "tools" / f"{name}-{hash_text(str(program))[:12]}",
        lambda folder: write_launcher(folder / name, [program]),
    )
