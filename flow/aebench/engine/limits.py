"""The time, memory and disk space that a step may use."""

import errno
import os
import shutil
import signal
import tempfile
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from aebench.errors import DesignError, RequestError
from aebench.schema import Value

_SPARE_BYTES = 8 * 2**20


class StepLimits(Value):
    """For each step. One that passes them has failed; they never change a figure."""

    time_s: float = 6 * 3600
    memory_mb: float = 16 * 1024


@contextmanager
def room_on_disk(folder: Path) -> Iterator[None]:
    """On a full disk a tool may fail, which is not the design's fault, or cut a file silently."""

    def check(logs: Iterable[Path]) -> None:
        try:
            with tempfile.TemporaryFile(dir=folder) as probe:
                probe.write(bytes(_SPARE_BYTES))
                probe.flush()
            full = os.strerror(errno.ENOSPC)
            cause = full if any(full.encode() in log.read_bytes() for log in logs) else None
        except OSError as error:
            cause = error.strerror
        if cause:
            shutil.rmtree(folder)
            raise RequestError(
                f"cannot write to the cache {folder.parent} or to TMPDIR: {cause}\n"
                "Free some space, for instance with `aebench clean`, and run the command again."
            )

    try:
        yield
    except Exception:
        check(folder.rglob("*.log"))
        raise
    check([])


@contextmanager
def alarm(seconds: float) -> Iterator[None]:
    """Ends Python code that takes too long, such as a user's model. Tools end a little earlier."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return

    def expire(number: int, frame: object) -> None:
        raise DesignError("the step ran out of time")

    previous = signal.signal(signal.SIGALRM, expire)
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)
