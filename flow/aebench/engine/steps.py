"""Steps: functions whose results are cached under the fingerprint of their code and arguments."""

import json
import shutil
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Concatenate, Generic, ParamSpec, Protocol, TypeVar, get_type_hints

from filelock import FileLock
from pydantic import TypeAdapter

from aebench.engine.cache import in_use, scratch_folder
from aebench.engine.fingerprint import fingerprint
from aebench.engine.limits import StepLimits, alarm, room_on_disk
from aebench.engine.receipts import Receipt, intact_receipt, issue_receipt
from aebench.engine.workspace import Workspace
from aebench.errors import DesignError, Message
from aebench.files import hash_file
from aebench.record import StepUsage
from aebench.schema import Inert
from aebench.toolchain.tools import Toolchain

P = ParamSpec("P")
T = TypeVar("T")


class Progress(Protocol):
    def running(self, title: str) -> AbstractContextManager[object]: ...

    def finished(self, usage: StepUsage, cached: bool) -> None: ...


class Quiet:
    def running(self, title: str) -> AbstractContextManager[object]:
        return nullcontext()

    def finished(self, usage: StepUsage, cached: bool) -> None:
        pass


@dataclass(frozen=True)
class File:
    """A step's output. As another step's argument it counts by its content alone."""

    path: Inert[Path]
    digest: str

    @classmethod
    def at(cls, path: Path) -> "File":
        return cls(path, hash_file(path))


@dataclass(frozen=True)
class Result(Generic[T]):
    value: T
    folder: Inert[Path]
    files: Mapping[str, str]

    def file(self, name: str) -> File:
        return File(self.folder / name, self.files[name])


@dataclass(frozen=True)
class Step(Generic[P, T]):
    title: str
    action: Callable[Concatenate[Workspace, P], T]
    tools: tuple[str, ...]

    def __call__(self, steps: "Steps", /, *args: P.args, **kwargs: P.kwargs) -> Result[T]:
        return steps.run(self, *args, **kwargs)

    def titled(self, title: Message) -> "Step[P, T]":
        return replace(self, title=title)

    def using(self, *tools: str) -> "Step[P, T]":
        return replace(self, tools=(*self.tools, *tools))


def step(
    title: str, tools: Sequence[str] = ()
) -> Callable[[Callable[Concatenate[Workspace, P], T]], Step[P, T]]:
    """Makes a step of a function of a workspace. It is then called with Steps in that place.

    The function must be at the top level of its module, so that its arguments are all that it can
    know. It may start only the `tools` that it names.
    """
    return lambda action: Step(title, action, tuple(tools))


@dataclass(frozen=True)
class Steps:
    """The steps of one run."""

    root: Path
    tools: Toolchain
    progress: Progress = field(default_factory=Quiet)
    limits: StepLimits = field(default_factory=StepLimits)
    done: dict[Path, StepUsage] = field(default_factory=dict)  # By the step's folder.

    def run(self, step: Step[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Result[T]:
        """A step that fails leaves its folder for inspection, and runs again next time."""
        tools = self.tools.only(*step.tools)
        key = fingerprint(step.action, args, sorted(kwargs.items()), tools.identity())
        folder = self.root / key[:24]
        adapter: TypeAdapter[T] = TypeAdapter(get_type_hints(step.action)["return"])

        def action(work: Workspace) -> object:
            return adapter.dump_python(step.action(work, *args, **kwargs), mode="json")

        self.root.mkdir(parents=True, exist_ok=True)
        with self.progress.running(step.title), FileLock(f"{folder}.lock"):
            receipt = intact_receipt(folder)
            cached = receipt is not None
            if receipt is None:
                with _named(step.title):
                    receipt = self._perform(Workspace(folder, tools, self.limits), action)
        if folder not in self.done:
            self.done[folder] = StepUsage(
                step=step.title, seconds=receipt.seconds, peak_memory_mb=receipt.peak_memory_mb
            )
            self.progress.finished(self.done[folder], cached)
        return Result(adapter.validate_json(json.dumps(receipt.value)), folder, receipt.files)

    def uncached(self, title: Message, action: Callable[[], T]) -> T:
        """For a user's code, which may depend on anything. It has a step's time limit."""
        with self.progress.running(title), _named(title), alarm(self.limits.time_s):
            return action()

    def _perform(self, work: Workspace, action: Callable[[Workspace], object]) -> Receipt:
        folder = work.folder
        if folder.exists():
            shutil.rmtree(folder)
        folder.mkdir()
        with room_on_disk(folder), alarm(self.limits.time_s + 1):
            value = action(work)
        for link in [path for path in folder.iterdir() if path.is_symlink()]:
            link.unlink()
        return issue_receipt(folder, value, time.monotonic() - work.started, work.peak_memory_mb)


@contextmanager
def steps_folder(fresh: bool = False) -> Iterator[Path]:
    """The cache of steps, or an empty one that lasts for this block."""
    with in_use() as root, scratch_folder() if fresh else nullcontext(root / "steps") as folder:
        yield folder


@contextmanager
def _named(title: str) -> Iterator[None]:
    try:
        yield
    except DesignError as error:
        error.step = error.step or title
        raise
