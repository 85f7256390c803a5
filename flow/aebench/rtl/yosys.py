"""Runs Yosys scripts."""

import json
from collections.abc import Iterable
from typing import Any

from aebench.engine.workspace import Workspace
from aebench.toolchain.process import Exit

# A module or a cell of Yosys's `write_json`.
Json = dict[str, Any]


def attempt_yosys(work: Workspace, name: str, commands: Iterable[str]) -> Exit:
    """Runs `commands` as the script `name`.ys, with the log `name`.log."""
    work.write(f"{name}.ys", "".join(f"{command}\n" for command in commands))
    return work.attempt(["yosys", "-s", f"{name}.ys"], f"{name}.log")


def run_yosys(work: Workspace, name: str, commands: Iterable[str]) -> None:
    outcome = attempt_yosys(work, name, commands)
    if outcome.status:
        raise work.failure(f"Yosys {outcome.describe()}", f"{name}.log")


def take_module(work: Workspace, name: str, module: str) -> Json:
    """Reads one module from a file of `write_json`, and removes the file."""
    found: Json = json.loads(work.read(name))["modules"][module]
    (work.folder / name).unlink()
    return found


def findings_in(log: str) -> str:
    """What the last `check` of a script has printed."""
    return log.rpartition("Executing CHECK pass")[2].partition("Found and reported")[0]
