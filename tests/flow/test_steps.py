"""The step cache, and tools that fail or are interrupted."""

import os
import re
import shutil
import signal
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import pytest

from aebench import read_record
from aebench.engine.limits import StepLimits
from aebench.engine.steps import File, Steps, step
from aebench.engine.workspace import Workspace
from aebench.errors import DesignError
from support import FIXTURES, TINY_PDK, TINY_SYNTH, bench_tiny, environment, wait_for

TOY = FIXTURES / "toy_cipher"


CALLS = []


@step("Count", tools=["yosys"])
def count(work, *inputs) -> int:
    CALLS.append(work.folder)
    work.write("result.txt", "done")
    work.write("program", "#!/bin/sh")
    (work.folder / "program").chmod(0o755)
    return sum(folder.parent == work.folder.parent for folder in CALLS)


@step("Stop")
def stop_once(work) -> None:
    CALLS.append(work.folder)
    if CALLS.count(work.folder) == 1:
        work.write("half.txt", "")
        raise KeyboardInterrupt


@step("Call", tools=["yosys"])
def call(work, *command) -> None:
    work.run(command, "log")


@step("Sleep")
def sleep(work) -> None:
    time.sleep(60)


def test_a_step_runs_again_only_for_other_arguments_or_tools(tmp_path, tools):
    steps = Steps(tmp_path, tools)
    assert [count(steps, inputs).value for inputs in ("a", "b", "a")] == [1, 2, 1]
    assert [count(steps, [File(Path(place), "same")]).value for place in "xy"] == [3, 3]
    other = {**tools.versions, "magic": "0.1"}
    assert count(Steps(tmp_path, replace(tools, versions=other)), "a").value == 1
    assert count(Steps(tmp_path, replace(tools, versions={"yosys": "0.1"})), "a").value == 4


def test_a_step_cannot_use_what_its_fingerprint_would_miss(tmp_path, tools):
    steps, captured = Steps(tmp_path, tools), []

    @step("Inner")
    def inner(work) -> int:
        return len(captured)

    with pytest.raises(TypeError, match="may capture variables"):
        inner(steps)
    with pytest.raises(TypeError, match="has no fingerprint"):
        count(steps, object())
    call(steps, "yosys", "-V")
    with pytest.raises(AssertionError, match="verilator is not declared"):
        call(steps, "verilator", "--version")


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


DAMAGE = {
    "a file": lambda folder, other: edit(folder / "result.txt", "done", "gone"),
    "a lost file": lambda folder, other: (folder / "result.txt").unlink(),
    "a program's mode": lambda folder, other: (folder / "program").chmod(0o644),
    "the receipt's syntax": lambda folder, other: edit(folder / "receipt.json", "}", ""),
    "the value": lambda folder, other: edit(folder / "receipt.json", '"value":1', '"value":7'),
    "another's receipt": lambda folder, other: shutil.copy(other / "receipt.json", folder),
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_a_damaged_entry_is_made_again(kind, tmp_path, tools):
    steps = Steps(tmp_path, tools)
    DAMAGE[kind](count(steps).folder, count(steps, "other").folder)
    assert [count(steps).value for _ in range(2)] == [3, 3]


def test_an_interrupted_step_leaves_nothing_behind(tmp_path, tools):
    with pytest.raises(KeyboardInterrupt):
        stop_once(Steps(tmp_path, tools))
    assert not stop_once(Steps(tmp_path, tools)).files


def test_a_time_out_is_a_failure(tmp_path, tools):
    with pytest.raises(DesignError, match="sleep ran out of time"):
        Workspace(tmp_path, tools).run(["sleep", "60"], "log", timeout_s=0.2)


def test_a_tool_that_passes_the_memory_limit_is_ended(tmp_path, tools):
    greedy = [
        "sh",
        "-c",
        f"'{sys.executable}' -c 'b = b\"x\" * 2**28; import time; time.sleep(60)'; :",
    ]
    with pytest.raises(DesignError, match=r"sh needs more than 0\.125 GB"):
        Workspace(tmp_path, tools, StepLimits(memory_mb=128)).run(greedy, "log")


def test_python_code_has_the_time_limit_too(tmp_path, tools):
    steps = Steps(tmp_path, tools, limits=StepLimits(time_s=0.1))
    with pytest.raises(DesignError, match="the step ran out of time"):
        sleep(steps)


def path_with(tmp_path, tools, name, body):
    """A PATH of the pinned tools, but `name` only states a version or runs `body`."""
    fake = tmp_path / "bin" / name
    fake.parent.mkdir()
    fake.write_text(
        f'#!/bin/sh\ncase "$1" in -V) echo "Fake {tmp_path.name}"; exit;; esac\n{body}\n'
    )
    fake.chmod(0o755)
    return f"{fake.parent}{os.pathsep}{tools.environment['PATH']}"


def test_a_crashed_tool_gives_a_failed_record_and_its_log(tmp_path, tools):
    path = path_with(tmp_path, tools, "yosys", "echo last words; kill -SEGV $$")
    result = bench_tiny(TOY, cwd=tmp_path, AEBENCH_TOOLS="path", PATH=path)
    assert result.returncode == 1
    assert "Yosys crashed (Segmentation fault)" in result.stderr
    assert "last words" in (tmp_path / re.search(r"log: (.*)", result.stderr)[1]).read_text()
    record = read_record(tmp_path / "runs/tiny/synth/toy-cipher.json")
    assert record.error == "Elaborate the RTL: Yosys crashed (Segmentation fault)"
    assert record.provenance.tools_from == "path"
    assert record.provenance.tools["yosys"] == f"Fake {tmp_path.name}"


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_no_tool_outlives_the_command(number, tmp_path, tools):
    pids = tmp_path / "pids"
    path = path_with(tmp_path, tools, "yosys", f"sleep 100 & echo $$ $! > '{pids}'; wait")
    with subprocess.Popen(
        [sys.executable, "-m", "aebench", "bench", TOY, *TINY_SYNTH],
        cwd=tmp_path,
        env=environment(AEBENCH_TOOLS="path", PATH=path, PDK_ROOT=TINY_PDK),
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as command:
        wait_for(lambda: pids.exists() and pids.read_text().endswith("\n"))
        assert all(map(is_running, pids.read_text().split()))
        command.send_signal(number)
        errors = command.communicate(timeout=60)[1]
    wait_for(lambda: not any(map(is_running, pids.read_text().split())))
    assert command.returncode == (-number if number == signal.SIGKILL else 130)
    assert "Traceback" not in errors
    assert not list(tmp_path.rglob("*.json"))
