"""The folder that a manifest is drafted for."""

import os
from collections.abc import Callable, Sequence
from itertools import takewhile
from operator import eq
from pathlib import Path

from aebench.catalog.rtl import VHDL_SUFFIXES
from aebench.errors import RequestError

MAX_FILES = 20_000

Note = Callable[[str], None]


class Folder:
    """Its paths are absolute."""

    def __init__(self, path: Path) -> None:
        self.path = path.resolve()
        self.files = _files_below(self.path)

    def show(self, path: Path) -> str:
        return os.path.relpath(path, self.path)

    def argument(self, path: Path) -> Path:
        """A file that the user names, from the working folder or from this one."""
        inside = self.path / path
        given = inside if inside.exists() and not path.exists() else path
        return given.resolve() if given.is_dir() else given.parent.resolve() / given.name

    def upwards(self, file: Path) -> list[Path]:
        """The file's own folder, and those above it up to this one."""
        return [file.parent, *(p for p in file.parent.parents if p.is_relative_to(self.path))]


def _files_below(folder: Path) -> list[Path]:
    """Without hidden folders, and without aebench's own output."""
    found: list[Path] = []
    for root, folders, names in os.walk(folder):
        folders[:] = [f for f in folders if not (f.startswith(".") or f.endswith(".files"))]
        found += [Path(root, name) for name in names if not name.startswith(".")]
        if len(found) > MAX_FILES:
            raise RequestError(f"{folder} holds over {MAX_FILES:,} files; name the core's folder.")
    return sorted(path for path in found if path.is_file())


def is_vhdl(path: Path) -> bool:
    return path.suffix.lower() in VHDL_SUFFIXES


def is_rtl(path: Path) -> bool:
    return is_vhdl(path) or path.suffix.lower() in (".v", ".sv")


def is_header(path: Path) -> bool:
    return path.suffix.lower() in (".vh", ".svh", ".h", ".inc")


def tidy(path: Path) -> Path:
    """Without `..`. Links stay, unless a `..` leads out of one."""
    plain = Path(os.path.normpath(path))
    return plain if plain.resolve() == path.resolve() else path.resolve()


def in_common(one: Sequence[str], other: Sequence[str]) -> int:
    """The length of the beginning that they share."""
    return len(list(takewhile(bool, map(eq, one, other))))


def steps_between(one: Path, other: Path) -> tuple[int, int]:
    """How many folders lead up from one file, and then down to the other."""
    shared = in_common(one.parent.parts, other.parent.parts)
    return len(one.parent.parts) - shared, len(other.parent.parts) - shared
