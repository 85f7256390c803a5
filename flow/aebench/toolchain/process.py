"""Runs a tool so that neither it nor its children can outlive this program."""

import contextlib
import os
import signal
import subprocess
import threading
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

# The tool gets a process group of its own, and in it a watcher that kills the group when our end
# of a pipe closes. That also happens when this program is killed outright.
_WATCHED = 'exec 3<&0 </dev/null; ( (read _ <&3; kill -KILL 0) & ); exec "$@" 3<&-'

_groups: set[int] = set()
_stopping = threading.Event()


@dataclass(frozen=True)
class Exit:
    status: int  # Negative for a signal.
    timed_out: bool
    peak_memory_mb: float

    def describe(self) -> str:
        if self.timed_out:
            return "ran out of time"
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
) -> Exit:
    """Runs `command` to its end, appending all that it prints to `log`."""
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
    expired = threading.Event()

    def expire() -> None:
        expired.set()
        _kill(process.pid)

    timer = threading.Timer(timeout_s, expire)
    timer.daemon = True
    with process:
        _groups.add(process.pid)
        try:
            timer.start()
            if not _stopping.is_set():
                _, status, usage = os.wait4(process.pid, 0)
                process.returncode = os.waitstatus_to_exitcode(status)
        finally:
            timer.cancel()
            _kill(process.pid)
            _groups.discard(process.pid)
    if _stopping.is_set():
        raise KeyboardInterrupt
    return Exit(process.returncode, expired.is_set(), usage.ru_maxrss / 1024)


def stop_all() -> None:
    """Kills the tools of every thread, and lets no more start."""
    _stopping.set()
    for group in list(_groups):
        _kill(group)


def _kill(group: int) -> None:
    with contextlib.suppress(ProcessLookupError, PermissionError):
        os.killpg(group, signal.SIGKILL)
