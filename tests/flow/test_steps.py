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
from aebench.engine.limits import Limits
from aebench.engine.steps import File, Steps
from aebench.engine.workspace import Workspace
from aebench.errors import DesignError
from aebench.locations import CONFIGS, PACKAGE
from support import FIXTURES, TINY_PDK, TINY_SYNTH, bench_tiny, environment, wait_for

TOY = FIXTURES / "toy_cipher"


class Counter:
    def __init__(self, root, tools):
        self.steps, self.calls = Steps(root, tools), 0

    def act(self, work):
        self.calls += 1
        work.write("result.txt", "done")
        return self.calls

    def run(self, inputs="input", action=None):
        return self.steps.run(
            "step", action or self.act, int, inputs=inputs, code=[], tools=["yosys"]
        )


def test_a_step_runs_again_only_for_other_inputs_or_tools(tmp_path, tools):
    counter = Counter(tmp_path, tools)
    assert [counter.run(inputs).value for inputs in ("a", "b", "a")] == [1, 2, 1]
    assert (
        counter.run([File(Path("here"), "same")]).value
        == counter.run([File(Path("there"), "same")]).value
    )
    counter.steps = Steps(tmp_path, replace(tools, versions={"yosys": "0.1"}))
    assert counter.run("a").value == 4


@pytest.mark.parametrize("name", ["result.txt", "receipt.json"])
def test_a_damaged_entry_is_made_again(name, tmp_path, tools):
    counter = Counter(tmp_path, tools)
    (counter.run().folder / name).write_text("{")
    assert counter.run().file("result.txt").path.read_text() == "done"
    assert counter.calls == 2


def test_an_interrupted_step_leaves_nothing_behind(tmp_path, tools):
    def interrupted(work):
        work.write("half.txt", "")
        raise KeyboardInterrupt

    counter = Counter(tmp_path, tools)
    with pytest.raises(KeyboardInterrupt):
        counter.run(action=interrupted)
    assert list(counter.run().files) == ["result.txt"]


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
        Workspace(tmp_path, tools, Limits(memory_mb=128)).run(greedy, "log")


def test_python_code_has_the_time_limit_too(tmp_path, tools):
    steps = Steps(tmp_path, tools, limits=Limits(time_s=0.1))
    with pytest.raises(DesignError, match="the step ran out of time"):
        steps.run("step", lambda work: time.sleep(60), type(None), inputs="", code=[])


def cached_steps(result):
    assert result.returncode == 0, result.stderr
    found = re.findall(r"ok +(.*?) +(cached|[\d.]+ s)$", result.stderr, re.MULTILINE)
    return {title: time == "cached" for title, time in found}


def test_an_edited_flow_script_misses_the_cache(tmp_path):
    bench_tiny(TOY, cwd=tmp_path)
    copy = shutil.copytree(PACKAGE, tmp_path / "flow" / "aebench")
    shutil.copytree(CONFIGS, copy / "configs", dirs_exist_ok=True)
    assert all(cached_steps(bench_tiny(TOY, cwd=tmp_path, PYTHONPATH=copy.parent)).values())

    with (copy / "measurement/tcl/power.tcl").open("a") as script:
        script.write(f"# Edited at {time.time()}\n")
    cached = cached_steps(bench_tiny(TOY, cwd=tmp_path, PYTHONPATH=copy.parent))
    assert not cached["Compute power from the SAIF"]
    assert cached["Check the netlist"]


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
