"""Builds the router. layout/tcl/route.tcl runs it."""

from pathlib import Path

from aebench.engine.steps import File, Steps, step
from aebench.engine.workspace import Workspace
from aebench.toolchain.compiler import STRICT_WARNINGS

_MAIN = Path(__file__).parent / "cpp" / "main.cpp"


def router(steps: Steps) -> File:
    return _compile(steps).file("router")


@step("Compile the router", tools=["c++"])
def _compile(work: Workspace) -> None:
    # Without fused multiply-adds, every processor gives the same bits.
    flags = ["-std=c++20", "-O2", "-ffp-contract=off", "-static-libstdc++", "-static-libgcc", "-s"]
    work.run(["c++", *flags, *STRICT_WARNINGS, _MAIN, "-o", "router"], "build.log")
