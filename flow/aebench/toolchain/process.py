"""Runs a tool so that neither it nor its children can outlive this program."""

import contextlib
import itertools
import os
import signal
import subprocess
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

# The tool gets a process group of its own, and in it a watcher that kills the group when our end
# of a pipe closes. That also happens when this program is killed outright.
_WATCHED = 'exec 3<&0 </dev/null; ( (read _ <&3; kill -KILL 0) & ); exec "$@" 3<&-'

_CHECK_EVERY_S = 0.25
_CHECKS_PER_WEIGHING = 8  # Finding a tool's children reads all of /proc.

_groups: set[int] = set()
_stopping = threading.Event()


@dataclass(frozen=True)
class Exit:
    status: int  # Negative for a signal.
    stopped_for: str | None  # Why we ended it, if we did.
    peak_memory_mb: float

    def describe(self) -> str:
        if self.stopped_for:
            return self.stopped_for
        if self.status < 0:
            return f"crashed ({signal.strsignal(-self.status)})"
        return f"failed with status {self.status}"


def run(
    command: Sequence[str | Path],
    *,
    cwd: Path,
    log: Path,
    env: Mapping[str, str],
    timeout_s: float,
    memory_mb: float | None = None,
    wanted: Callable[[], bool] = lambda: True,
) -> Exit:
    """Runs `command` to its end, appending all that it prints to `log`.

    It is ended when it passes a limit, or is no longer `wanted`.
    """
    with log.open("ab") as output:
        process = subprocess.Popen(
            ["/bin/sh", "-c", _WATCHED, "sh", *command],
            cwd=cwd,
            env=env,
            stdin=subprocess.PIPE,
            stdout=output,
            stderr=subprocess.STDOUT,
            process_group=0,
        )
    deadline, ended = time.monotonic() + timeout_s, threading.Event()
    stopped_for = None

    def supervise() -> None:
        nonlocal stopped_for
        for check in itertools.count(1):
            if ended.wait(_CHECK_EVERY_S):
                return
            weigh = check % _CHECKS_PER_WEIGHING == 0
            if time.monotonic() > deadline:
                stopped_for = "ran out of time"
            elif weigh and memory_mb and _resident_mb(process.pid) > memory_mb:
                stopped_for = f"needs more than {memory_mb / 1024:g} GB of memory"
            elif not wanted():
                stopped_for = "was cancelled"
            if stopped_for:
                _kill(process.pid)
                return

    supervisor = threading.Thread(target=supervise, daemon=True)
    with process:
        _groups.add(process.pid)
        try:
            supervisor.start()
            if not _stopping.is_set():
                _, status, usage = os.wait4(process.pid, 0)
                process.returncode = os.waitstatus_to_exitcode(status)
        finally:
            ended.set()
            _kill(process.pid)
            _groups.discard(process.pid)
    if _stopping.is_set():
        raise KeyboardInterrupt
    supervisor.join()
    return Exit(
        process.returncode, stopped_for if process.returncode else None, usage.ru_maxrss / 1024
    )


def stop_all() -> None:
    """Kills the tools of every thread, and lets no more start."""
    _stopping.set()
    for group in list(_groups):
        _kill(group)


def _resident_mb(pid: int) -> float:
    """Of a process and its descendants."""
    import psutil  # Slow to import, and quick commands never get here.

    total = 0
    with contextlib.suppress(psutil.Error):
        tool = psutil.Process(pid)
        for member in (tool, *tool.children(recursive=True)):
            with contextlib.suppress(psutil.Error):
                total += member.memory_info().rss
    return total / 2**20


def _kill(group: int) -> None:
    with contextlib.suppress(ProcessLookupError, PermissionError):
        os.killpg(group, signal.SIGKILL)
