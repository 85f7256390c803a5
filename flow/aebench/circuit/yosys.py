"""Runs Yosys scripts."""

from collections.abc import Iterable

from aebench.steps import Workspace
from aebench.toolchain.process import Exit


def attempt_yosys(work: Workspace, name: str, commands: Iterable[str]) -> Exit:
    """Runs `commands` as the script `name`.ys, with the log `name`.log."""
    work.write(f"{name}.ys", "".join(f"{command}\n" for command in commands))
    return work.attempt(["yosys", "-s", f"{name}.ys"], f"{name}.log")


def run_yosys(work: Workspace, name: str, commands: Iterable[str]) -> None:
    outcome = attempt_yosys(work, name, commands)
    if outcome.status:
        raise work.failure(f"Yosys {outcome.describe()}", f"{name}.log")
