"""A job for another machine, with the files that the user's model and plan read."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from importlib.util import source_from_cache
from pathlib import Path
from typing import Any

from aebench.catalog.code import Code, load_object
from aebench.catalog.design import Design
from aebench.engine.cache import scratch_folder
from aebench.errors import AebenchError
from aebench.job import Job
from aebench.simulation.reference import Reference
from aebench.simulation.scenes import known_answer_check

_ROLES = ("model", "plan")
_EVENTS = ("open", "ctypes.dlopen", "subprocess.Popen")

_watchers: list[set[Path]] = []


@dataclass(frozen=True)
class Parcel:
    job_json: str
    files: dict[str, tuple[bytes, int]]  # Content and mode, by ROLE/NAME.


def pack(job: Job) -> Parcel:
    """Only what the code reads travels, since its folder may hold anything."""
    changes: dict[str, object] = {"manifest": None}
    files = {}
    own = {role: code for role, code in _own_code(job.design).items() if code.folder}
    read = _read_by(job.design) if own else set()
    for role, code in own.items():
        assert code.folder
        changes[role] = code.model_copy(update={"folder": Path(role)})
        for path in read | set(code.folder.glob("*.py")):
            if path.is_relative_to(code.folder) and path.is_file():
                name = str(role / path.relative_to(code.folder))
                files[name] = path.read_bytes(), path.stat().st_mode
    return Parcel(_changed(job, changes).model_dump_json(), files)


@contextmanager
def unpacked(parcel: Parcel) -> Iterator[Job]:
    job = Job.model_validate_json(parcel.job_json)
    with scratch_folder() as root:
        for name, (content, mode) in parcel.files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_bytes(content)
            (root / name).chmod(mode)
        moved = {
            role: code.model_copy(update={"folder": root / code.folder})
            for role, code in _own_code(job.design).items()
            if code.folder
        }
        yield _changed(job, {**moved})


def _own_code(design: Design) -> dict[str, Code]:
    return {role: code for role in _ROLES if (code := getattr(design, role))}


def _changed(job: Job, changes: dict[str, object]) -> Job:
    return job.model_copy(update={"design": job.design.model_copy(update=changes)})


def _read_by(design: Design) -> set[Path]:
    """The files that are opened while the code loads and the model gives the known answers."""
    _listen()
    _watchers.append(read := set[Path]())
    try:
        with suppress(AebenchError):  # The job will fail in the same way, and be recorded.
            if design.plan:
                load_object(design.plan)
            known_answer_check(Reference(design), design.kat)
    finally:
        _watchers.remove(read)
    return {Path(source_from_cache(p)) if p.match("__pycache__/*.pyc") else p for p in read}


@cache
def _listen() -> None:
    def hear(event: str, arguments: tuple[Any, ...]) -> None:
        if _watchers and event in _EVENTS and isinstance(arguments[0], str | Path):
            _watchers[-1].add(Path(os.path.normpath(Path(arguments[0]).absolute())))

    sys.addaudithook(hear)
