"""The RTL below a folder: its likely top module, and the files which that needs, in order."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from aebench.catalog.headers import read_source
from aebench.catalog.manifest import Interface
from aebench.catalog.outline import Unit
from aebench.catalog.rtl import VHDL_SUFFIXES, Source
from aebench.catalog.units import read_outline
from aebench.errors import RequestError
from aebench.schema import suggestion

MAX_FILES = 20_000

_SUFFIXES = (".v", ".sv", *VHDL_SUFFIXES)
_HEADER_SUFFIXES = (".vh", ".svh", ".h", ".inc")
# Ports by which each interface is known.
_SIGNS: dict[Interface, set[str]] = {
    "lwc": {"pdi_data", "sdi_data", "do_data"},
    "stream": {"in_data_i", "out_data_o", "key_i", "in_type_i"},
    "cipher": {"in_data_i", "out_data_o", "key_i"},
}


@dataclass(frozen=True)
class Declared:
    unit: Unit
    path: Path

    @property
    def interface(self) -> Interface | None:
        return next((name for name, ports in _SIGNS.items() if ports <= set(self.unit.ports)), None)


def files_below(folder: Path) -> list[Path]:
    """Without hidden folders, and without aebench's own output."""
    found: list[Path] = []
    for root, folders, names in os.walk(folder):
        folders[:] = [f for f in folders if not (f.startswith(".") or f.endswith(".files"))]
        found += [Path(root, name) for name in names if not name.startswith(".")]
        if len(found) > MAX_FILES:
            raise RequestError(f"{folder} holds over {MAX_FILES:,} files; name the core's folder.")
    return sorted(path for path in found if path.is_file())


def is_rtl(path: Path) -> bool:
    return path.suffix.lower() in _SUFFIXES


def closeness(one: Path, other: Path) -> int:
    """How many folders two files share."""
    return len(Path(os.path.commonpath([one.absolute(), other.absolute()])).parts)


class Library:
    def __init__(self, folder: Path, files: Sequence[Path], note: Callable[[str], None]) -> None:
        self._folder, self._files, self._note = folder, files, note
        self.outlines = {
            path: read_outline(Source(name=path.name, text=read_source(path)))
            for path in files
            if is_rtl(path) or path.suffix.lower() in _HEADER_SUFFIXES
        }
        self._units = {path: outline.units for path, outline in self.outlines.items()}
        self._direct_includes = cache(self._find_includes)
        self._declared = [Declared(u, path) for path, units in self._units.items() for u in units]

    def top(self, wanted: str | None) -> Declared:
        """The module of that name, or else the outermost one that has an interface's ports.

        `wanted` may also be the file to look in.
        """
        modules = [d for d in self._declared if d.unit.kind == "module" and d.unit.ports]
        if wanted and not is_rtl(Path(wanted)):
            found = self._named(wanted, modules)
            if not found:
                names = [module.unit.name for module in modules]
                raise RequestError(f"there is no module {wanted}.{suggestion(wanted, names)}")
        else:
            fitting = [module for module in modules if module.interface]
            if wanted:
                files = Path(wanted).resolve(), (self._folder / wanted).resolve()
                fitting = [module for module in fitting if module.path.resolve() in files]
            inner = {name for module in fitting for name in module.unit.needs}
            # The API names its top LWC. What lies around that is there for tests or for timing.
            found = [m for m in fitting if m.unit.name.lower() == "lwc"]
            found = found or [m for m in fitting if m.unit.name not in inner] or fitting
        if not found or not found[0].interface:
            subject = f"{wanted} lacks" if found else f"no module in {wanted or self._folder} has"
            raise RequestError(
                f"{subject} the ports of the cipher, stream or lwc interface.\n"
                "Write a small wrapper to one of them, and run this command again. "
                "`aebench new` on an empty folder gives an example of one."
            )
        if len(found) > 1:
            options = (f"{d.unit.name} in {os.path.relpath(d.path, self._folder)}" for d in found)
            advice = "several modules could be the top; give one's name or file with --top:"
            raise RequestError("\n".join([advice, *options]))
        return found[0]

    def needed_by(self, top: Declared) -> list[Path]:
        """Every file after those that it needs. Included files are left out."""
        order: list[Path] = []
        chosen = [top.path]

        def distance(option: Declared) -> tuple[int, int]:
            shared = (closeness(option.path, path) for path in chosen)
            return -closeness(option.path, top.path), -sum(shared)

        def visit(path: Path) -> None:
            own = self._units[path]
            headers = {header for _, header in self._includes(path)}
            near = [*own, *(unit for header in headers for unit in self._units.get(header, ()))]
            for name in sorted({n for unit in near for n in unit.needs} - {u.name for u in near}):
                options = [d for d in self._named(name, self._declared) if d.unit.kind != "body"]
                follow(name, options)
            order.append(path)
            for unit in own:
                if sum(other.name == unit.name for other in own) == 1 and unit.kind != "body":
                    bodies = self._named(unit.name, self._declared)
                    bodies = [d for d in bodies if d.unit.kind == "body"]
                    follow(unit.name, [d for d in bodies if not self._is_whole(d)])

        def follow(name: str, options: list[Declared]) -> None:
            if options and not any(option.path in chosen for option in options):
                options.sort(key=distance)
                first, *others = (o for o in options if distance(o) == distance(options[0]))
                if others:
                    where = os.path.relpath(first.path, self._folder)
                    self._note(f"several files declare {name}; it is taken from {where}.")
                chosen.append(options[0].path)
                visit(options[0].path)

        visit(top.path)
        included = {header for path in order for _, header in self._includes(path)}
        return [path for path in order if path not in included]

    def include_folders(self, sources: Sequence[Path]) -> list[Path]:
        folders = [
            header.parents[len(Path(name).parts) - 1]
            for path in sources
            for name, header in self._includes(path)
            if not (path.parent / name).is_file()
        ]
        return list(dict.fromkeys(folders))

    def _includes(self, path: Path) -> list[tuple[str, Path]]:
        """Each name that the file includes, also through its headers, with the file it means."""
        found: dict[tuple[str, Path], None] = {}
        files = [path]
        for file in files:
            for name, header in self._direct_includes(file):
                found[name, header] = None
                if header not in files:
                    files.append(header)
        return list(found)

    def _find_includes(self, path: Path) -> list[tuple[str, Path]]:
        found = []
        for name in self.outlines[path].includes if path in self.outlines else ():
            beside = Path(os.path.normpath(path.parent / name))
            options = [f for f in self._files if f == beside or f.as_posix().endswith(f"/{name}")]
            if options:
                found.append((name, max(options, key=lambda f: (f == beside, closeness(f, path)))))
        return found

    def _named(self, name: str, options: list[Declared]) -> list[Declared]:
        return [d for d in options if d.unit.name == (name.lower() if self._is_vhdl(d) else name)]

    def _is_vhdl(self, declared: Declared) -> bool:
        return declared.path.suffix.lower() in VHDL_SUFFIXES

    def _is_whole(self, body: Declared) -> bool:
        """Whether the body's file has a declaration of its own for it."""
        return any(u.name == body.unit.name and u.kind != "body" for u in self._units[body.path])
