"""The tools of one run: the pinned ones, or with AEBENCH_TOOLS=path those on PATH."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import metadata
from pathlib import Path

from aebench.errors import RequestError
from aebench.files import hash_text
from aebench.locations import cache_root
from aebench.toolchain import install, on_demand
from aebench.toolchain.folders import fill_once, is_filled
from aebench.toolchain.ghdl import obtain_ghdl
from aebench.toolchain.launchers import SHIMS, launchers, write_launcher
from aebench.toolchain.netgen import obtain_netgen
from aebench.toolchain.pins import Package, pins
from aebench.toolchain.search import first_line, uses_path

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


# The package of each pinned tool.
_PACKAGES = {
    "yosys": "pyosys",
    "openroad": "openroad",
    "verilator": "verilator",
    "c++": "gxx_impl_linux-64",
    "magic": "magic",
    "iverilog": "iverilog",
}
# The tools that are installed with aebench itself.
_LIBRARIES = {"librelane": "librelane", "klayout": "klayout", "libparse": "lln-libparse"}
# Our files that start a tool, or a part of it, when the tools are the pinned ones.
_STARTERS = {
    "yosys": ("yosys_main.py",),
    "openroad": ("openroad_main.py", "main.tcl"),
    "magic": ("magic_main.py", "magicrc.tcl"),
    "librelane": ("tcl_config_main.py",),
    on_demand.NEXTPNR: (on_demand.NEXTPNR_MAIN,),
}


@dataclass(frozen=True)
class Toolchain:
    source: str  # "pinned" or "path".
    versions: Mapping[str, str]  # Of the tools that are present.
    environment: Mapping[str, str]

    def only(self, *tools: str) -> "Toolchain":
        """With these tools alone, all of which must be present or be installed on demand."""
        present, environment = dict(self.versions), dict(self.environment)
        if "ghdl" in tools:
            present["ghdl"] = obtain_ghdl().version
        if "netgen" in tools:
            netgen = obtain_netgen()
            present["netgen"] = netgen.version
            # LibreLane starts it by this name.
            environment["PATH"] = f"{_alias('netgen', netgen.command)}:{environment['PATH']}"
        for tool in on_demand.ON_DEMAND.keys() & tools:
            if self.source == "pinned":
                present[tool] = pinned_versions()[tool]
                environment["PATH"] = f"{on_demand.obtain(tool)}:{environment['PATH']}"
            elif version := on_demand.version_of(tool, tool):
                present[tool] = version
        for tool in tools:
            if tool not in present:
                raise RequestError(
                    f"AEBENCH_TOOLS is `path`, but {tool} is not on PATH or does not start.\n"
                    "Add it, or unset AEBENCH_TOOLS to use the pinned tools."
                )
        return Toolchain(self.source, {tool: present[tool] for tool in tools}, environment)

    def permit(self, program: str) -> None:
        """A tool that a step does not name would be missing from its fingerprint."""
        assert program in self.versions or program not in PROGRAMS, f"{program} is not declared"

    def ghdl(self) -> tuple[str, ...]:
        assert "ghdl" in self.versions, "ghdl is not declared"
        return obtain_ghdl().command

    def identity(self) -> dict[str, object]:
        return identity(self.source, self.versions)


def identity(source: str, versions: Mapping[str, str]) -> dict[str, object]:
    """What a fingerprint needs to know of these tools. They need not be installed."""
    if source != "pinned":
        return dict(sorted(versions.items()))
    hashes = {tool: package.sha256 for tool, package in _pinned().items()}
    return {
        tool: (version, hashes.get(tool), [SHIMS / name for name in _STARTERS.get(tool, ())])
        for tool, version in sorted(versions.items())
    }


def toolchain(announce: Callable[[str], None] = lambda message: None) -> Toolchain:
    """Finds the tools, and installs the pinned ones if this is their first use."""
    inherited = dict(os.environ)
    search = [os.environ.get("PATH", os.defpath)]
    versions = _library_versions()
    if uses_path():
        source = "path"
        found = {tool: first_line(tool, flag) for tool, flag in PROGRAMS.items()}
        versions |= {tool: version for tool, version in found.items() if version}
    else:
        install.check_platform()
        installed = install.folder()
        if not is_filled(installed):
            announce("Installing the pinned tools (once; about 2 GB on disk)")
        programs = launchers(fill_once(installed, install.install))
        search.insert(0, str(programs))
        source = "pinned"
        versions |= {t: v for t, v in pinned_versions().items() if t not in on_demand.ON_DEMAND}
        inherited = {name: value for name, value in inherited.items() if name in _INHERITED}
    fixed = {"PATH": os.pathsep.join(search), "LC_ALL": "C.UTF-8", "PYTHONHASHSEED": "0"}
    return Toolchain(source, versions, inherited | fixed)


@cache
def pinned_versions() -> dict[str, str]:
    return _library_versions() | {tool: package.version for tool, package in _pinned().items()}


def _pinned() -> dict[str, Package]:
    packages = {**pins().tools, **pins().wheels}
    later = {tool: on_demand.pin(tool) for tool in on_demand.ON_DEMAND}
    return {tool: packages[package] for tool, package in _PACKAGES.items()} | later


def _library_versions() -> dict[str, str]:
    return {tool: metadata.version(package) for tool, package in _LIBRARIES.items()}


def _alias(name: str, command: Sequence[str]) -> Path:
    """A folder in which `name` starts `command`."""
    return fill_once(
        cache_root() / "tools" / f"{name}-{hash_text(repr(command))[:12]}",
        lambda folder: write_launcher(folder / name, command),
    )
