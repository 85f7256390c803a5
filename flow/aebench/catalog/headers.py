"""Finds the files that RTL includes, so that a design holds all that decides its hardware."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from aebench.catalog.rtl import Rtl
from aebench.errors import DesignError, RequestError
from aebench.files import read_text

MAX_SOURCE_BYTES = 16 * 2**20

_DEFINED_FILE = re.compile(r'`define\s+\w+\s+"((?:[\w-]+/)*[\w-][\w.-]*)"')


def read_source(path: Path) -> str:
    if path.stat().st_size > MAX_SOURCE_BYTES:
        raise RequestError(f"{path} is larger than the limit of {MAX_SOURCE_BYTES // 2**20} MiB.")
    return read_text(path).replace("\x1a", "")  # DOS ends a file with Ctrl-Z.


class Headers:
    """The headers of one design. Each is read once, however often it is included."""

    def __init__(self) -> None:
        self.texts: dict[str, str] = {}  # By the names under which the sources include them.
        self._names: dict[tuple[Path, Path], str] = {}
        self._contents: dict[Path, str] = {}
        self._by_macro: dict[Path, None] = {}  # The folders of files with `include `NAME.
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
        self._read_waiting(folders)
        return text

    def _read_waiting(self, folders: Sequence[Path]) -> None:
        while self._waiting:
            name, header, outer = self._waiting.pop(0)
            self.texts[name] = self._relink(header, outer, folders)

    def completed(self, rtl: Rtl, manifest: Path, folders: Sequence[Path]) -> Rtl:
        """With the headers that macros name, and the files that $readmem reads."""
        defined = [f"`define _ {text}" for text in rtl.defines.values()]
        # Which of a macro's definitions holds is up to the preprocessor, so all are followed.
        for text in (*defined, *self._contents.values()) if self._by_macro else ():
            for name in _DEFINED_FILE.findall(text):
                near = (*self._by_macro, manifest.parent)
                places = (folder / name for folder in (*near, *folders))
                if header := next(filter(os.path.isfile, places), None):
                    self.texts[name] = f'`include "{self._name(header, near)}"\n'
        self._read_waiting(folders)
        return self._with_tables(rtl.model_copy(update={"headers": self.texts}), manifest, folders)

    def _with_tables(self, rtl: Rtl, manifest: Path, folders: Sequence[Path]) -> Rtl:
        """Each is looked for beside the source that names it, beside the manifest, in `folders`,
        and beside the other sources and headers.
        """
        texts = (*self._contents.values(), *rtl.defines.values())
        if not any("$readmem" in text for text in texts):
            return rtl
        from aebench.catalog.reading import read_verilog
        from aebench.catalog.reading.tables import table_reads, table_words

        try:
            draft = read_verilog(rtl)
        except DesignError:
            return rtl  # Elaboration reports it, and the record holds it.
        others, tables = [file.parent for file in self.files], {}
        for read in table_reads(draft):
            near = [(manifest.parent / read.source).parent, manifest.parent, *folders, *others]
            places = (folder / read.name.replace("\\", "/") for folder in near)
            if (file := next(filter(os.path.isfile, places), None)) is None:
                raise RequestError(
                    f"{read.place}: {read.task} reads {read.name}, which is not beside the sources "
                    "or the manifest. Add its folder to `include_dirs`."
                )
            text = self._contents[file.resolve()] = read_source(file)
            tables[read.key] = " ".join(table_words(text, read))
            if not tables[read.key]:
                raise RequestError(f"{read.place}: {read.task} reads {read.name}, which is empty.")
        return rtl.model_copy(update={"tables": tables or None})

    def _relink(self, path: Path, outer: tuple[Path, ...], folders: Sequence[Path]) -> str:
        real = path.resolve()
        if real not in self._contents:
            self._contents[real] = read_source(path)
        text = self._contents[real]
        if "`include" not in text:
            return text
        from aebench.catalog.lexing import file_reads, words  # Late, since slang is slow to load.

        near = (real.parent, *outer)
        data, pieces, done = text.encode(), [], 0
        for read in file_reads(words(text)):
            if read.name is None:
                self._by_macro |= dict.fromkeys(near)
                continue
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
