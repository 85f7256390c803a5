"""The files that a top module needs, from a project's list where there is one."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from aebench.catalog.drafting.folder import is_vhdl, steps_between
from aebench.catalog.drafting.library import Declared, Library
from aebench.catalog.drafting.project import Kind, Project

_WORK = "work"


@dataclass(frozen=True)
class Core:
    top: Declared
    project: Project | None
    sources: list[Path]  # In compile order.
    libraries: dict[str, list[Path]]  # All but `work`.
    include_dirs: list[Path]
    added: list[Path]  # Needed, though the project does not list them.
    dropped: list[Path]  # Listed, but no part of the core.
    is_tested: bool  # Whether the project lists a test bench, or something else around the top.
    undefined: list[str]  # The macros that it uses and that nothing defines.
    passed_over: dict[Path, list[Path]]  # For a file that was chosen, others that declare the same.


def gather(library: Library, top: Declared, project: Project | None) -> Core:
    search = _Search(library, top.path, project)
    sources, benches = search.order, set[Path]()
    if project:
        benches = _benches(library, top, project) - set(search.order)
        sources = _as_listed(library, search, project, benches)
    folders = project.include_dirs if project else []
    headers = dict(item for path in sources for item in library.includes(path, folders))
    sources = [p for p in sources if p not in headers or (project and _only_macros(library, p))]
    listed = [*project.sources, *project.on_demand] if project else sources
    read = [*sources, *headers]
    used = {name for path in read for name in library.outlines[path].foreign_macros}
    defined = (d.unit.name for d in library.declared_in(read) if d.unit.kind == "macro")
    return Core(
        top=top,
        project=project,
        sources=sources,
        libraries=search.libraries(sources),
        include_dirs=list(dict.fromkeys([*folders, *filter(None, headers.values())])),
        added=[path for path in sources if path not in listed],
        dropped=[p for p in project.sources if p not in (*sources, *headers)] if project else [],
        is_tested=bool(benches),
        undefined=sorted(used - {*defined, *(project.defines if project else ())}),
        passed_over=search.passed_over,
    )


class _Search:
    """Puts every file after those that it needs."""

    def __init__(self, library: Library, start: Path, project: Project | None) -> None:
        self._library, self._start, self._project = library, start, project
        self._stated = project.libraries if project else {}
        self._placed: dict[Path, set[str]] = defaultdict(set)  # The libraries that hold each file.
        self.order: list[Path] = []
        self.passed_over: dict[Path, list[Path]] = {}
        self._visit(start, _WORK)

    def libraries(self, sources: list[Path]) -> dict[str, list[Path]]:
        """If a file is named both through `work` and through a library, the two are one."""
        shared = sorted(n for names in self._placed.values() if _WORK in names for n in names)
        work = next((name for name in shared if name != _WORK), _WORK)
        found: dict[str, list[Path]] = defaultdict(list)
        for path in filter(is_vhdl, sources):
            for name in sorted({work if name == _WORK else name for name in self._placed[path]}):
                found[name].append(path)
        return {name: paths for name, paths in found.items() if name != _WORK}

    def _visit(self, path: Path, home: str) -> None:
        library = self._library
        home = self._stated.get(path, home) if is_vhdl(path) else _WORK
        if home in self._placed[path]:
            return
        self._placed[path].add(home)
        folders = self._project.include_dirs if self._project else []
        near = library.declared_in([path, *dict(library.includes(path, folders))])
        own = {declared.unit.name for declared in near if declared.unit.kind != "body"}
        named = library.outlines[path].library_needs
        wanted = {name for declared in near for name in declared.unit.needs} - own
        plain = {(home, name) for name in wanted - {name for _, name in named}}
        for where, name in sorted(plain | named):
            options = [d for d in library.named(name, path) if d.unit.kind != "body"]
            self._follow(name, where, options, path)
        if path not in self.order:
            self.order.append(path)
        for declared in near:
            if declared.unit.kind != "body" and (bodies := library.bodies(declared)):
                self._follow_bodies(declared, bodies, home)

    def _follow_bodies(self, declared: Declared, bodies: list[Declared], home: str) -> None:
        if self._project and (listed := [d for d in bodies if d.path in self._project.sources]):
            for body in listed:
                self._visit(body.path, home)
            return
        name = declared.unit.name
        configurations = [d for d in bodies if _declares(self._library, d.path, "configuration")]
        if sum(d.path == declared.path for d in self._library.named(name)) == 1:
            plain = [d for d in bodies if d not in configurations]
            if plain:
                nearest = min(plain, key=lambda d: steps_between(declared.path, d.path))
                beside = [d for d in plain if d.path.parent == nearest.path.parent]
                # An instance or a configuration may name any of several architectures.
                is_choice = declared.unit.kind == "module" and len(beside) > 1
                for options in [[d] for d in beside] if is_choice else [plain]:
                    self._follow(name, home, options, declared.path)
        if declared.path == self._start and not self._project:
            for found in configurations:
                if found.path.parent == declared.path.parent:
                    self._visit(found.path, home)

    def _follow(self, name: str, home: str, options: list[Declared], user: Path) -> None:
        paths = list(dict.fromkeys(option.path for option in self._allowed(name, options, user)))
        if not paths:
            return
        if any(home in self._placed[p] or (self._placed[p] and not is_vhdl(p)) for p in paths):
            return

        def distance(path: Path) -> tuple[object, ...]:
            folders = [part.lower() for part in path.parent.parts]
            is_home = self._stated[path] == home if path in self._stated else home in folders
            up, down = steps_between(user, path)
            is_used = any(other.parent == path.parent for other in self.order)
            from_top = steps_between(self._start, path)[0]
            return home != _WORK and not is_home, up, from_top, down > 0, not is_used, down

        nearest = min(paths, key=distance)
        outlines = self._library.outlines
        if others := [path for path in paths if outlines[path] is not outlines[nearest]]:
            self.passed_over[nearest] = others
        self._visit(nearest, home)

    def _allowed(self, name: str, options: list[Declared], user: Path) -> list[Declared]:
        """What a project lists goes first. A macro that is only tested needs no file."""
        if not (project := self._project):
            return options
        if listed := [option for option in options if option.path in project.sources]:
            return listed
        if project.kind != Kind.FOLDER:
            is_used = name in self._library.outlines[user].foreign_macros
            is_wanted = is_used and name not in project.defines
            options = [option for option in options if is_wanted or option.unit.kind != "macro"]
        return [option for option in options if option.path in project.on_demand] or options


def _benches(library: Library, top: Declared, project: Project) -> set[Path]:
    """The listed files with a module that has no ports, or that lies above the top."""
    modules = [d for d in library.declared_in(project.sources) if d.unit.kind == "module"]
    above = [top, *(module for module in modules if not module.unit.ports)]
    for known in above:
        name = known.unit.name.lower()
        above += [m for m in modules if m not in above and name in library.needs(m)]
    return {module.path for module in above}


def _as_listed(
    library: Library, search: _Search, project: Project, benches: set[Path]
) -> list[Path]:
    """Verilog that nothing seems to need stays, since a macro may name it or it may define one."""
    needed = search.order
    for_tests = {path for bench in benches for path in _Search(library, bench, project).order}

    def stays(path: Path) -> bool:
        is_global = path not in benches and not _declares(library, path, "module", "package")
        return path in needed or (not is_vhdl(path) and (is_global or path not in for_tests))

    listed = [path for path in dict.fromkeys(project.sources) if stays(path)]
    more = [path for path in needed if path not in listed]
    early = [path for path in more if not _declares(library, path, "module", "body")]
    return [*early, *listed, *(path for path in more if path not in early)]


def _declares(library: Library, path: Path, *kinds: str) -> bool:
    return any(unit.kind in kinds for unit in library.outlines[path].units)


def _only_macros(library: Library, path: Path) -> bool:
    """Such a file may be both listed and included."""
    outline = library.outlines[path]
    return {unit.kind for unit in outline.units} == {"macro"} and not outline.constants
