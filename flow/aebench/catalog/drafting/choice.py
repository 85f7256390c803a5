"""Chooses among the cores and the variants that a folder holds, and tells the user of the rest."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from aebench.catalog.drafting.folder import Folder, Note, is_rtl
from aebench.catalog.drafting.gathering import Core, gather
from aebench.catalog.drafting.library import Declared, Library
from aebench.catalog.drafting.project import Project, some
from aebench.errors import RequestError
from aebench.schema import suggestion

_MOST_LISTED = 20


@dataclass(frozen=True)
class Wishes:
    """What the user has chosen."""

    top: str | None = None  # A module's name, or its file.
    project: Path | None = None
    target: str | None = None
    kat: Path | None = None


def choose(library: Library, projects: Sequence[Project], wishes: Wishes, note: Note) -> Core:
    wanted = _wanted(library, wishes.top) if wishes.top else None
    offers = [
        (gather(library, tops[0], project), tops)
        for project in _with_target(projects, wishes.target)
        if (tops := _tops_of(library, project, wanted, is_chosen=bool(wishes.project)))
    ]
    if offers:
        parts = {part for core, _ in offers if core.project for part in core.project.parts}
        core, tops = min(offers, key=lambda offer: _rank(offer[0], parts))
        _only(library, tops)
    elif wishes.project or wishes.target:
        subject = wishes.project or f"the target {wishes.target}"
        raise _no_top(f"no module in {subject} has", projects[0].missing)
    else:
        tops = wanted or library.tops(library.outlines)
        if not tops:
            missing = [name for project in projects for name in project.missing]
            raise _no_top(f"no module in {library.folder.path} has", missing)
        core = gather(library, _only(library, tops), None)
    _tell_of_projects(library.folder, core, projects, [offer for offer, _ in offers], note)
    _tell_of_files(library.folder, core, note)
    names = {top.unit.name for top in library.tops(library.outlines)} - {core.top.unit.name}
    if names and not (wanted or wishes.project):
        note(f"the top is {core.top.unit.name}; `--top` takes another: {some(sorted(names))}.")
    return core


def _with_target(projects: Sequence[Project], target: str | None) -> Sequence[Project]:
    if target is None:
        return projects
    if found := [project for project in projects if project.target == target]:
        return found
    known = ", ".join(sorted({project.target for project in projects if project.target}))
    raise RequestError(f"no FuseSoC core has the target {target}. Theirs are: {known or 'none'}.")


def _wanted(library: Library, top: str) -> list[Declared]:
    if is_rtl(Path(top)):
        file = library.folder.argument(Path(top)).resolve()
        paths = [path for path in library.outlines if path.resolve() == file]
        if found := [declared for path in paths for declared in library.tops([path])]:
            return found
        raise _no_top(f"no module in {top} has")
    if not (found := _modules(library, top)):
        names = [d.unit.name for d in library.declared_in(library.outlines) if d.unit.ports]
        raise RequestError(f"there is no module {top}.{suggestion(top, names)}")
    if fitting := [declared for declared in found if declared.interface]:
        return fitting
    raise _no_top(f"{top} lacks")


def _modules(library: Library, name: str) -> list[Declared]:
    """In another case, if none has the name as it is written. A configuration names its entity."""
    if configurations := [d for d in library.named(name) if d.unit.kind == "configuration"]:
        (name,) = configurations[0].unit.needs
    found = [declared for declared in library.named(name) if declared.unit.kind == "module"]
    return [d for d in found if d.unit.name in (name, name.lower())] or found


def _tops_of(
    library: Library, project: Project, wanted: list[Declared] | None, is_chosen: bool
) -> list[Declared]:
    """A top that the project does not list counts if it is a wrapper around one of its modules."""
    files = [*project.sources, *project.on_demand]
    if wanted:
        listed = [top for top in wanted if top.path in files]
    else:
        stated = _modules(library, project.top or "")
        listed = [top for top in stated if top.interface and top.path in files]
        listed = listed or library.tops(project.sources or project.on_demand)
    if listed or (wanted and is_chosen):
        return listed or wanted or []
    own = {d.unit.name.lower() for d in library.declared_in(files) if d.unit.kind == "module"}
    outside = wanted or library.tops(library.outlines)
    outside = [top for top in outside if top.unit.name.lower() not in own]
    return [top for top in outside if library.needs(top) & own]


def _rank(core: Core, parts: set[Path]) -> tuple[int, ...]:
    """The most complete goes first, and of equals the one for synthesis."""
    assert core.project
    lacks = core.top.path in core.added, core.project.missing, core.added, core.undefined
    is_part = core.project.path in parts
    return *map(bool, lacks), core.project.kind, not core.project.kat, core.is_tested, is_part


def _only(library: Library, tops: Sequence[Declared]) -> Declared:
    distinct = {(top.unit.name, top.path.resolve()): top for top in tops}.values()
    if len(distinct) > 1:
        options = (f"{top.unit.name} in {library.folder.show(top.path)}" for top in distinct)
        advice = "several modules could be the top; give one's name or file with --top:"
        raise RequestError("\n".join([advice, *options]))
    return tops[0]


def _no_top(subject: str, missing: Sequence[str] = ()) -> RequestError:
    advice = (
        f"These are listed, but were not found: {some(missing)}. If they lie outside this folder, "
        "run this command on one that holds them too, with `--project FILE`.\nOtherwise write"
        if missing
        else "Write"
    )
    return RequestError(
        f"{subject} the ports of the cipher, stream or lwc interface.\n"
        f"{advice} a small wrapper to one of the interfaces, and run this command again. "
        "`aebench new` on an empty folder gives an example of one."
    )


def _tell_of_projects(
    folder: Folder, core: Core, projects: Sequence[Project], offers: Sequence[Core], note: Note
) -> None:
    chosen = core.project
    if chosen:
        name = folder.show(chosen.path)
        others = [p.target for p in projects if p.path == chosen.path and p is not chosen]
        target = f", with its target {chosen.target}" if chosen.target else ""
        choice = f"; `--target` takes another: {some([*filter(None, others)])}" if others else ""
        note(f"the sources are those of {name}{target}{choice}.")
        for text in chosen.notes:
            note(f"{name}: {text}")
        if chosen.missing:
            note(f"{name} names what is not there: {some(chosen.missing)}.")
    used = {chosen.path, *chosen.parts} if chosen else set()
    states = dict.fromkeys((project.path for project in projects), " (no fitting top)")
    for offer in reversed(offers):
        assert offer.project
        states[offer.project.path] = " (incomplete)" * bool(offer.project.missing or offer.added)
    unused = sorted((state, folder.show(p)) for p, state in states.items() if p not in used)
    if unused:
        lines = [f"  {name}{state}" for state, name in unused[:_MOST_LISTED]]
        lines += [f"  and {len(unused) - _MOST_LISTED} more"] * (len(unused) > _MOST_LISTED)
        note("\n".join(["these are not used; `--project FILE` takes one:", *lines]))


def _tell_of_files(folder: Folder, core: Core, note: Note) -> None:
    def names(paths: Sequence[Path]) -> str:
        return some([folder.show(path) for path in paths])

    if core.added:
        note(f"added, as the core needs them: {names(core.added)}.")
    if core.dropped:
        note(f"left out, as they are no part of the core: {names(core.dropped)}.")
    if core.undefined:
        note(f"no file defines the macros {some(core.undefined)}; add them to `defines`.")
    if choices := [item for item in core.passed_over.items() if item[0] in core.sources]:
        lines = (f"  {folder.show(path)}, not {names(others)}" for path, others in choices)
        head = "several files declare the same; `--project FOLDER` prefers a folder's. Taken are:"
        note("\n".join([head, *lines]))
