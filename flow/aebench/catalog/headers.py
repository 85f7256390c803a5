"""Finds the files that RTL includes, so that a design holds all that decides its hardware."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from aebench.errors import RequestError
from aebench.files import read_text

MAX_SOURCE_BYTES = 16 * 2**20


def read_source(path: Path) -> str:
    if path.stat().st_size > MAX_SOURCE_BYTES:
        raise RequestError(f"{path} is larger than the limit of {MAX_SOURCE_BYTES // 2**20} MiB.")
    return read_text(path)


class Headers:
    """The headers of one design. Each is read once, however often it is included."""

    def __init__(self) -> None:
        self.texts: dict[str, str] = {}  # By the names under which the sources include them.
        self._names: dict[tuple[Path, Path], str] = {}
        self._contents: dict[Path, str] = {}
        self._waiting: list[tuple[str, Path, tuple[Path, ...]]] = []

    @property
    def files(self) -> list[Path]:
        """All that were read, the sources among them."""
        return list(self._contents)

    def read_rtl(self, path: Path, folders: Sequence[Path] = ()) -> str:
        """The file's text, which includes its headers by their names in `texts`.

        A header is looked for beside the file that names it, beside those that first led there,
        and in `folders`. One that is not found is left to the tools, since it may stand in a
        branch that is switched off.
        """
        text = self._relink(path, (), folders)
        while self._waiting:
            name, header, outer = self._waiting.pop(0)
            self.texts[name] = self._relink(header, outer, folders)
        return text

    def _relink(self, path: Path, outer: tuple[Path, ...], folders: Sequence[Path]) -> str:
        real = path.resolve()
        if real not in self._contents:
            self._contents[real] = read_source(path)
        text = self._contents[real]
        if "`include" not in text and "$readmem" not in text:
            return text
        from aebench.catalog.lexing import file_reads, words  # Late, since slang is slow to load.

        near = (real.parent, *outer)
        data, pieces, done = text.encode(), [], 0
        for read in file_reads(words(text)):
            if read.name is None:
                line = data.count(b"\n", 0, read.start) + 1
                raise RequestError(
                    f"{path}:{line}: {read.keyword} reads a file that aebench cannot follow. "
                    'Use `include "FILE", or put the contents in the RTL.'
                )
            places = (folder / read.name for folder in (*dict.fromkeys(near), *folders))
            if header := next(filter(os.path.isfile, places), None):
                name = self._name(header, near)
                pieces += [data[done : read.start].decode(), f'`include "{name}"']
                done = read.end
        return "".join(pieces) + data[done:].decode()

    def _name(self, header: Path, near: tuple[Path, ...]) -> str:
        # What a header includes may lie beside the source, so each folder of sources gets a copy.
        key = header.resolve(), near[-1]
        if key not in self._names:
            self._names[key] = f"headers/{len(self._names):08}/{plain_file_name(header.name)}"
            self._waiting.append((self._names[key], header, near))
        return self._names[key]


def plain_file_name(name: str) -> str:
    return re.sub(r"[^A-Za-z0-9_.]", "_", Path(name).name)
