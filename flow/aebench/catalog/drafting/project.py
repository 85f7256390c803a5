"""What another tool's project file says of a core, and how the files that it names are found."""

import glob
import json
import os
import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from pathlib import Path
from typing import Any

import yaml

from aebench.catalog.drafting.folder import Folder, in_common, steps_between, tidy
from aebench.catalog.headers import read_source
from aebench.errors import RequestError

_VARIABLE = re.compile(r"\$(?:\{(\w+)\}|\((\w+)\)|(\w+))")


class Kind(IntEnum):
    """Those that say most come first."""

    XEDA = 0
    FUSESOC = 1
    FILE_LIST = 2
    SOURCE_LIST = 3
    FOLDER = 4  # That of one variant, which the user has named.


@dataclass
class Project:
    path: Path
    kind: Kind
    target: str | None = None  # Of FuseSoC.
    sources: list[Path] = field(default_factory=list)
    on_demand: list[Path] = field(default_factory=list)  # Read only for a module that is missing.
    libraries: dict[Path, str] = field(default_factory=dict)
    include_dirs: list[Path] = field(default_factory=list)
    defines: dict[str, object] = field(default_factory=dict)
    parameters: dict[str, object] = field(default_factory=dict)
    top: str | None = None
    kat: Path | None = None
    algorithm: str = ""
    authors: list[str] = field(default_factory=list)
    keys: dict[str, object] = field(default_factory=dict)  # As a manifest has them.
    parts: set[Path] = field(default_factory=set)  # The project files that it draws on.
    missing: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


class Finder:
    """Finds what a list names. Lists outlive the layout and the machine that they were made for."""

    def __init__(self, folder: Folder, project: Project) -> None:
        self._folder, self._project = folder, project
        self._moved: dict[Path, list[str]] = defaultdict(list)

    def files(self, name: str, bases: Sequence[Path], others: Collection[str] = ()) -> list[Path]:
        """`others` are the file names of the whole list, which tell between folders of copies."""
        for place in self._places(name, bases):
            if place.is_file():
                return [tidy(place)]
            if "*" in name and (found := matching(place)):
                return found
        return self._elsewhere(name, self._folder.files, others)

    def folders(self, name: str, bases: Sequence[Path]) -> list[Path]:
        if place := next(filter(os.path.isdir, self._places(name, bases)), None):
            return [tidy(place)]
        return self._elsewhere(name, sorted({file.parent for file in self._folder.files}), ())

    def finish(self) -> None:
        for parent, names in self._moved.items():
            self._project.notes.append(
                f"{some(names)}: not found as written, so taken from {self._folder.show(parent)}/."
            )

    def _places(self, name: str, bases: Sequence[Path]) -> list[Path]:
        """A variable that is not set most often stands for one of the `bases`."""
        written = expand(name).replace("\\", "/")
        if _VARIABLE.search(written):
            self._note_unset(written)
            written = _after_variables(written)
        return [base / written for base in bases]

    def _note_unset(self, name: str) -> None:
        for found in _VARIABLE.finditer(name):
            note = f"{found[0]} is not set, so what follows it is looked for near the list."
            if note not in self._project.notes:
                self._project.notes.append(note)

    def _elsewhere(self, name: str, paths: Sequence[Path], others: Collection[str]) -> list[Path]:
        """The nearest path that ends like the name."""
        parts = Path(_after_variables(name.replace("\\", "/"))).parts[::-1]
        options = [path for path in paths if parts and path.name.lower() == parts[0].lower()]
        if not options:
            self._project.missing.append(name)
            return []
        strangers = Counter(path.parent for path in paths if path.name not in others)

        def distance(path: Path) -> tuple[int, ...]:
            same = in_common(parts, path.parts[::-1])
            up, down = steps_between(self._project.path, path)
            return -same, up, strangers[path.parent], down

        nearest = min(options, key=distance)
        self._moved[nearest.parent].append(nearest.name)
        return [nearest]


def matching(pattern: Path) -> list[Path]:
    """Only `*` is a wildcard, since brackets also stand in the names of folders."""
    escaped = glob.escape(str(pattern)).replace("[*]", "*")
    found = sorted(glob.glob(escaped, recursive=True))  # noqa: PTH207
    return [tidy(Path(name)) for name in found if Path(name).is_file()]


def expand(text: str) -> str:
    """With the environment's variables, written as a shell or as make has them."""
    return _VARIABLE.sub(lambda found: os.environ.get("".join(found.groups("")), found[0]), text)


def _after_variables(name: str) -> str:
    *before, rest = _VARIABLE.split(name)
    return rest.lstrip("/") if before else rest


def macro_value(text: str) -> int | str:
    return int(text) if re.fullmatch(r"0|-?[1-9][0-9]{0,17}", text) else text


def some(names: Sequence[str], most: int = 6) -> str:
    names = list(dict.fromkeys(names))
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def read_yaml(path: Path) -> dict[str, Any]:
    """Or JSON, by the file's name."""
    try:
        data = (json.loads if path.suffix == ".json" else yaml.safe_load)(read_source(path))
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise RequestError(f"{path} cannot be parsed: {' '.join(str(error).split())}") from None
    if not isinstance(data, dict):
        raise RequestError(f"{path} holds no keys.")
    return data
