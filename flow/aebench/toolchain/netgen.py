"""Netgen, which compares a routed layout with its netlist."""

import re
import shutil
from functools import cache
from pathlib import Path

from aebench.toolchain import install
from aebench.toolchain.debian import DebianTool, Program
from aebench.toolchain.launchers import SHIMS, under_pinned_glibc
from aebench.toolchain.pins import pins
from aebench.toolchain.search import first_line


class Netgen(DebianTool):
    name = "netgen"
    packages = ("netgen-lvs",)
    need = "LVS of a routed layout needs Netgen"
    advice = "Put it on PATH (Debian, Ubuntu: the package netgen-lvs)."

    def pinned(self, root: Path) -> Program:
        tools = install.folder()
        words = [*under_pinned_glibc(tools), tools / "tools/bin/tclsh8.6"]
        words += [SHIMS / "netgen_main.tcl", root / "usr/lib/netgen/tcl"]
        version = pins().debian["netgen-lvs"].version.partition("-")[0]
        return Program(tuple(map(str, words)), version)

    def on_path(self) -> Program | None:
        for program in filter(None, map(shutil.which, ("netgen-lvs", "netgen"))):
            # On Debian the name `netgen` belongs to a mesh generator, which would open a window.
            greeting = first_line("/usr/bin/env", "-u", "DISPLAY", program, "-batch", "quit")
            if found := re.match(r"Netgen (\d[\d.]*)", greeting):
                return Program((program,), found[1])
        return None


@cache
def obtain_netgen() -> Program:
    return Netgen().obtain()
