"""GHDL, which only designs in VHDL need."""

import re
import shutil
from functools import cache
from pathlib import Path

from aebench.toolchain import install
from aebench.toolchain.debian import DebianTool, Program
from aebench.toolchain.launchers import under_pinned_glibc
from aebench.toolchain.pins import pins
from aebench.toolchain.search import first_line

# GHDL 2.0, which Debian 12 has, leaves out the defaults of `case` statements and reports success.
OLDEST = 5


class Ghdl(DebianTool):
    name = "ghdl"
    packages = ("ghdl-common", "ghdl-mcode")
    need = "VHDL needs GHDL"
    advice = f"Put GHDL {OLDEST} or later on PATH (Debian 13: the package ghdl-mcode)."

    def pinned(self, root: Path) -> Program:
        words = ["env", f"GHDL_PREFIX={root / 'usr/lib/ghdl/mcode/vhdl'}"]
        words += [*map(str, under_pinned_glibc(install.folder())), str(root / "usr/bin/ghdl-mcode")]
        return Program(tuple(words), pins().debian["ghdl-mcode"].version.partition("+")[0])

    def on_path(self) -> Program | None:
        program = shutil.which("ghdl") or shutil.which("ghdl-mcode")
        found = program and re.match(r"GHDL (\d+\.[\w.-]+)", first_line(program, "--version"))
        return Program((program,), found[1]) if program and found else None

    def objection(self, program: Program) -> str | None:
        if int(program.version.partition(".")[0]) < OLDEST:
            return f"too old: version {program.version} may write wrong Verilog"
        return None


@cache
def obtain_ghdl() -> Program:
    return Ghdl().obtain()
