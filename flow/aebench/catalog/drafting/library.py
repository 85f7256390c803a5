"""The RTL below a folder: what each file declares and includes, and what could be a top."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from aebench.catalog.drafting.folder import Folder, Note, is_header, is_rtl, is_vhdl, steps_between
from aebench.catalog.headers import read_source
from aebench.catalog.manifest import Interface
from aebench.catalog.outline import Outline, Unit
from aebench.catalog.rtl import Source
from aebench.catalog.units import read_outline
from aebench.errors import RequestError

# Ports by which each interface is known.
_SIGNS: dict[Interface, set[str]] = {
    "lwc": {"pdi_data", "sdi_data", "do_data"},
    "stream": {"in_data_i", "out_data_o", "key_i", "in_type_i"},
    "cipher": {"in_data_i", "out_data_o", "key_i"},
}
# The LWC API names its tops. What lies around one of them is there for tests or for timing.
_API_TOP = re.compile(r"(?i)lwc(_sca)?(_2pass)?")


@dataclass(frozen=True)
class Declared:
    unit: Unit
    path: Path

    @property
    def interface(self) -> Interface | None:
        return next((name for name, ports in _SIGNS.items() if ports <= set(self.unit.ports)), None)


class Library:
    """It also takes in the files elsewhere that projects name."""

    def __init__(self, folder: Folder, further: Iterable[Path], note: Note) -> None:
        self.folder = folder
        self.outlines: dict[Path, Outline] = {}
        self._by_name: dict[str, list[Declared]] = defaultdict(list)
        own = (path for path in folder.files if is_rtl(path) or is_header(path))
        for path in dict.fromkeys([*own, *further]):
            try:
                self.outlines[path] = _outline(read_source(path), is_vhdl(path))
            except RequestError as error:
                note(f"left aside: {error.message}")
                self.outlines[path] = Outline(())
            for declared in self.declared_in([path]):
                self._by_name[declared.unit.name.lower()].append(declared)

    def declared_in(self, paths: Iterable[Path]) -> list[Declared]:
        return [Declared(unit, path) for path in paths for unit in self.outlines[path].units]

    def named(self, name: str, user: Path | None = None) -> list[Declared]:
        """Case counts only between two files of Verilog."""
        found = self._by_name.get(name.lower(), [])
        if user is None or is_vhdl(user):
            return found
        return [d for d in found if d.unit.name == name or is_vhdl(d.path)]

    def bodies(self, declared: Declared) -> list[Declared]:
        """Its architectures, configurations and package bodies that have files of their own."""
        return [
            body
            for body in self.named(declared.unit.name)
            if body.unit.kind == "body"
            and all(
                d.unit.kind == "body" for d in self.named(body.unit.name) if d.path == body.path
            )
        ]

    def needs(self, declared: Declared) -> set[str]:
        """In lower case."""
        parts = declared, *self.bodies(declared)
        return {name.lower() for part in parts for name in part.unit.needs}

    def tops(self, paths: Iterable[Path]) -> list[Declared]:
        """The outermost modules with an interface's ports. A link and its file count once."""
        modules = [d for d in self.declared_in(paths) if d.unit.kind == "module" and d.interface]
        fitting = [*{(d.unit.name, d.path.resolve()): d for d in reversed(modules)}.values()][::-1]
        if named := [d for d in fitting if _API_TOP.fullmatch(d.unit.name)]:
            # The API's package brings all its tops, and only one has its CryptoCore.
            lacking = [sum(not self.named(name) for name in self.needs(d)) for d in named]
            return [d for d, count in zip(named, lacking, strict=True) if count == min(lacking)]
        inner = {name for module in fitting for name in self.needs(module)}
        return [d for d in fitting if d.unit.name.lower() not in inner] or fitting

    def includes(self, path: Path, folders: Sequence[Path] = ()) -> list[tuple[Path, Path | None]]:
        """Each header of the file, also through headers, with any include folder that it needs."""
        found: dict[Path, Path | None] = {}
        files = [path]
        for file in files:
            for name in self.outlines[file].includes:
                header, root = self._header(name, [file.parent, path.parent], folders)
                if header and header not in found and header != path:
                    found[header] = root
                    files.append(header)
                    if header not in self.outlines:
                        self.outlines[header] = _outline(read_source(header), False)
        return list(found.items())

    def _header(
        self, name: str, near: list[Path], folders: Sequence[Path]
    ) -> tuple[Path | None, Path | None]:
        for root in (*near, *folders):
            if (root / name).is_file():
                return Path(os.path.normpath(root / name)), None if root in near else root
        ending = f"/{name}"
        options = [f for f in (*self.folder.files, *self.outlines) if str(f).endswith(ending)]
        if not options:
            return None, None
        header = min(options, key=lambda file: steps_between(near[0] / "-", file))
        return header, Path(str(header).removesuffix(ending))


@cache
def _outline(text: str, in_vhdl: bool) -> Outline:
    """Repositories hold many copies of a file."""
    return read_outline(Source(name="file.vhd" if in_vhdl else "file.sv", text=text))
