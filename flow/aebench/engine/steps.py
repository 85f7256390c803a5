"""Runs steps, and caches each result under a hash of all that went into it."""

import json
import math
import shutil
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, Generic, Protocol, TypeVar

from filelock import FileLock
from pydantic import TypeAdapter
from pydantic_core import to_jsonable_python

from aebench.engine.cache import in_use, scratch_folder
from aebench.engine.limits import Limits, alarm, room_on_disk
from aebench.errors import DesignError
from aebench.files import hash_file, hash_text, hash_tree
from aebench.locations import PACKAGE
from aebench.record import StepUsage
from aebench.schema import Value
from aebench.toolchain import process
from aebench.toolchain.tools import Toolchain

T = TypeVar("T")
R = TypeVar("R")

# Fixed, because some tools' results depend on it.
THREADS = 2

_RECEIPT = "receipt.json"


class Progress(Protocol):
    def running(self, title: str) -> AbstractContextManager[object]: ...

    def finished(self, usage: StepUsage, cached: bool) -> None: ...


class Quiet:
    def running(self, title: str) -> AbstractContextManager[object]:
        return nullcontext()

    def finished(self, usage: StepUsage, cached: bool) -> None:
        pass


class _Receipt(Value):
    """Written last, so that a step without one has not finished."""

    files: dict[str, str]
    value: Any
    seconds: float
    peak_memory_mb: float


@dataclass(frozen=True)
class File:
    """A step's output. As another step's input it counts by its content alone."""

    path: Path
    digest: str

    @classmethod
    def at(cls, path: Path) -> "File":
        return cls(path, hash_file(path))


@dataclass(frozen=True)
class Result(Generic[T]):
    value: T
    folder: Path
    files: Mapping[str, str]

    def file(self, name: str) -> File:
        return File(self.folder / name, self.files[name])


@dataclass
class Workspace:
    """The empty folder in which a step runs."""

    folder: Path
    tools: Toolchain
    limits: Limits = field(default_factory=Limits)
    started: float = field(default_factory=time.monotonic)
    peak_memory_mb: float = 0.0

    def attempt(
        self, command: Sequence[str | Path], log: str, timeout_s: float = math.inf
    ) -> process.Exit:
        outcome = process.run(
            command,
            cwd=self.folder,
            log=self.folder / log,
            env=self.tools.environment,
            timeout_s=min(timeout_s, self.started + self.limits.time_s - time.monotonic()),
            memory_mb=self.limits.memory_mb,
        )
        self.peak_memory_mb = max(self.peak_memory_mb, outcome.peak_memory_mb)
        return outcome

    def run(self, command: Sequence[str | Path], log: str, timeout_s: float = math.inf) -> None:
        outcome = self.attempt(command, log, timeout_s)
        if outcome.status:
            raise self.failure(f"{Path(command[0]).name} {outcome.describe()}", log)

    def failure(self, message: str, log: str) -> DesignError:
        return DesignError(message, {"log": self.folder / log})

    def read(self, name: str) -> str:
        return (self.folder / name).read_text(encoding="utf-8", errors="replace")

    def write(self, name: str, text: str) -> None:
        (self.folder / name).write_text(text, encoding="utf-8")

    def link(self, name: str, target: Path) -> None:
        """Makes an input available under a short name, for as long as the step runs."""
        (self.folder / name).symlink_to(target)


@dataclass(frozen=True)
class Steps:
    """The steps of one run."""

    root: Path
    tools: Toolchain
    progress: Progress = field(default_factory=Quiet)
    limits: Limits = field(default_factory=Limits)
    done: list[tuple[StepUsage, Path]] = field(default_factory=list)

    def run(
        self,
        title: str,
        action: Callable[[Workspace], T],
        returns: type[T],
        *,
        inputs: object,
        code: Iterable[str],
        tools: Iterable[str] = (),
    ) -> Result[T]:
        """Runs `action`, unless it has run with the same `inputs`, `code` and `tools` before.

        `code` names the files and folders of this package that decide the result. A step that
        fails leaves its folder for inspection, and runs again next time.
        """
        identity = [
            _plain(inputs),
            {name: _code_digest(PACKAGE / name) for name in ("steps.py", *code)},
            self.tools.identity(*tools),
        ]
        folder = self.root / hash_text(json.dumps(identity, sort_keys=True))[:24]
        adapter = TypeAdapter(returns)
        self.root.mkdir(parents=True, exist_ok=True)
        with self.progress.running(title), FileLock(f"{folder}.lock"):
            receipt = _intact_receipt(folder)
            cached = receipt is not None
            if receipt is None:
                with _named(title):
                    receipt = self._perform(folder, action, adapter)
        usage = StepUsage(
            step=title, seconds=receipt.seconds, peak_memory_mb=receipt.peak_memory_mb
        )
        self.done.append((usage, folder))
        self.progress.finished(usage, cached)
        return Result(adapter.validate_json(json.dumps(receipt.value)), folder, receipt.files)

    def _perform(
        self, folder: Path, action: Callable[[Workspace], T], adapter: TypeAdapter[T]
    ) -> _Receipt:
        if folder.exists():
            shutil.rmtree(folder)
        folder.mkdir()
        work = Workspace(folder, self.tools, self.limits)
        with room_on_disk(folder), alarm(self.limits.time_s + 1):
            value = action(work)
        for link in [path for path in folder.iterdir() if path.is_symlink()]:
            link.unlink()
        files = (path for path in sorted(folder.rglob("*")) if path.is_file())
        receipt = _Receipt(
            files={str(path.relative_to(folder)): hash_file(path) for path in files},
            value=adapter.dump_python(value, mode="json"),
            seconds=round(time.monotonic() - work.started, 2),
            peak_memory_mb=round(work.peak_memory_mb),
        )
        work.write(_RECEIPT, receipt.model_dump_json())
        return receipt


@contextmanager
def steps_folder(fresh: bool = False) -> Iterator[Path]:
    """The cache of steps, or an empty one that lasts for this block."""
    with in_use() as root, scratch_folder() if fresh else nullcontext(root / "steps") as folder:
        yield folder


def side_by_side(function: Callable[[T], R], items: Iterable[T]) -> list[R]:
    """`function` of each item, THREADS at a time. The first failure in order is raised."""
    pool = ThreadPoolExecutor(THREADS)
    try:
        return list(pool.map(function, items))
    except KeyboardInterrupt:
        process.stop_all()
        raise
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _named(title: str) -> Iterator[None]:
    try:
        yield
    except DesignError as error:
        error.step = error.step or title
        raise


def _intact_receipt(folder: Path) -> _Receipt | None:
    try:
        receipt = _Receipt.model_validate_json((folder / _RECEIPT).read_bytes())
        intact = all(hash_file(folder / name) == digest for name, digest in receipt.files.items())
    except (OSError, ValueError):
        return None
    return receipt if intact else None


def _plain(inputs: object) -> object:
    if isinstance(inputs, File):
        return inputs.digest
    if isinstance(inputs, list | tuple):
        return [_plain(item) for item in inputs]
    return to_jsonable_python(inputs, bytes_mode="hex")


@cache
def _code_digest(path: Path) -> str:
    if not path.exists():
        return hash_tree(PACKAGE / "targets") + hash_tree(PACKAGE / "rtl")
    return hash_tree(path)
