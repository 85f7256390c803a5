"""What a design file of Xeda, which many LWC cores ship, says of a core."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Any

from aebench.catalog.drafting.folder import Folder, is_header, is_rtl, steps_between, tidy
from aebench.catalog.drafting.project import Kind, Project, expand, matching, read_yaml
from aebench.errors import RequestError
from aebench.files import read_text, read_toml

XEDA_SUFFIXES = (".toml", ".yaml", ".yml", ".json")

_PARAMETERS = ("generics", "parameters")
_SEGMENTS = {"npub": "nonce", "pt": "text", "ct": "text", "data": "text"}
_LARGEST_BYTES = 2**20


class _Keys:
    """A design file's values, whether its keys are nested or dotted."""

    def __init__(self, path: Path) -> None:
        self._data = read_toml(path) if path.suffix == ".toml" else read_yaml(path)

    def first(self, *keys: str, kind: type | tuple[type, ...] = str) -> Any:
        values = (_lookup(self._data, key.split(".")) for key in keys)
        return next((value for value in values if isinstance(value, kind)), None)


def _lookup(data: object, parts: list[str]) -> object:
    if not parts:
        return data
    if isinstance(data, list):  # Of clocks, for instance.
        return _lookup(data[0], parts) if data else None
    table = {str(key).lower(): value for key, value in data.items()} if type(data) is dict else {}
    found = (
        _lookup(table.get(".".join(parts[:count]).lower()), parts[count:])
        for count in range(1, len(parts) + 1)
        if table
    )
    return next((value for value in found if value is not None), None)


def is_xeda(path: Path) -> bool:
    """One that cannot be parsed counts if it looks like one, so that the user hears of it."""
    if path.suffix not in XEDA_SUFFIXES or path.stat().st_size > _LARGEST_BYTES:
        return False
    with suppress(RequestError):
        if "sources" not in (text := read_text(path)):
            return False
        with suppress(RequestError):
            keys = _Keys(path)
            is_flat = keys.first("sources", kind=list) and keys.first("top")
            is_nested = keys.first("rtl.sources", kind=object)
            return bool(is_nested or (is_flat and not keys.first("interface")))
        return bool(re.search(r"\brtl\b", text))
    return False


def read_xeda(path: Path, folder: Folder, users: tuple[Path, ...] = ()) -> Project:
    """`users` are the designs that depend on this one."""
    if path.resolve() in users:
        raise RequestError(f"{path} depends on itself.")
    keys = _Keys(path)
    tables = [f"{prefix}{table}" for prefix in ("rtl.", "") for table in _PARAMETERS]
    project = Project(
        path,
        Kind.XEDA,
        sources=_sources(path, keys.first("rtl.sources", "sources", kind=list) or []),
        defines=_table(keys.first("rtl.defines", "defines", kind=(dict, list))),
        parameters=_table(keys.first(*tables, kind=(dict, list))),
        top=keys.first("rtl.top", "top"),
        algorithm=keys.first("lwc.aead.algorithm", "lwc.algorithm") or "",
        keys=_manifest_keys(keys),
    )
    authors = keys.first("authors", "author", "project.developer", kind=(str, list)) or []
    authors = [authors] if isinstance(authors, str) else authors
    project.authors = [re.sub(r"\s*<.*>", "", name) for name in authors if isinstance(name, str)]
    pdi = keys.first(*(f"tb.{t}.G_FNAME_PDI{end}" for t in _PARAMETERS for end in (".file", "")))
    if pdi and (kat := _beside(path, pdi)).is_file():
        project.kat = tidy(kat)
    elif pdi:
        project.notes.append(f"its known answers, {pdi}, are not there.")
    for entry in keys.first("dependencies", kind=list) or []:
        if file := _dependency(entry, project, folder):
            _add(project, read_xeda(file, folder, (*users, path.resolve())), entry)
    if not (project.sources or project.missing):
        raise RequestError(f"{path} lists no rtl.sources.")
    return project


def _beside(path: Path, name: str) -> Path:
    name = re.sub(r"^\$\{?DESIGN_(ROOT|DIR)\}?", ".", name)
    return path.parent / expand(name).replace("\\", "/")


def _sources(path: Path, entries: list[object]) -> list[Path]:
    sources = []
    for entry in entries:
        name = _lookup(entry, ["file"]) or _lookup(entry, ["path"]) or entry
        if not isinstance(name, str):
            raise RequestError(f"{path} has a source that is no file's name.")
        place = _beside(path, name)
        found = matching(place) if "*" in name else [tidy(place)] if place.is_file() else []
        if not found:
            raise RequestError(f"{path} names the source {name}, which is not a file.")
        sources += [file for file in found if is_rtl(file) or is_header(file)]
    return sources


def _table(given: dict[object, object] | list[object] | None) -> dict[str, object]:
    if isinstance(given, list):
        given = {_lookup(item, ["name"]): _lookup(item, ["value"]) for item in given}
    return {name: value for name, value in (given or {}).items() if isinstance(name, str)}


def _manifest_keys(keys: _Keys) -> dict[str, object]:
    def order(direction: str) -> list[str]:
        names = keys.first(f"lwc.aead.input_sequence.{direction}", kind=list) or []
        return [_SEGMENTS.get(name, name) for name in names if isinstance(name, str)]

    clocks = ("clock.port", "clock_port", "clock", "clocks.port")
    standards = ("language.vhdl.standard", "language.vhdl.version", "language.vhdl")
    blocks = (f"lwc.{t}.{name}" for t in ("block_bits", "block_size") for name in ("xt", "pt"))
    found = {
        "name": keys.first("name", "project.name"),
        "summary": keys.first("description", "project.description"),
        "clock": keys.first(*(f"{prefix}{key}" for prefix in ("rtl.", "") for key in clocks)),
        "vhdl_standard": keys.first(*standards, kind=(str, int)),
        "block_bits": keys.first(*blocks, kind=int),
        "segments": order("decrypt"),
        "encryption_segments": [name for name in order("encrypt") if name != "tag"],
        "reload_key": keys.first("lwc.aead.key_reuse", kind=bool) is False,
        "shares": keys.first("lwc.ports.pdi.num_shares", kind=int),
        "sdi_shares": keys.first("lwc.ports.sdi.num_shares", kind=int),
    }
    return {key: value for key, value in found.items() if value}


def _dependency(entry: object, project: Project, folder: Folder) -> Path | None:
    """Nothing is fetched: a design in another repository is looked for in the folder."""
    address = _lookup(entry, ["uri"]) or _lookup(entry, ["repo_url"]) or entry
    if not isinstance(address, str):
        raise RequestError(f"{project.path} has a dependency without a uri.")
    inner = _lookup(entry, ["design_file"]) or address.partition("#")[2]
    if not inner and (local := _beside(project.path, address)).is_file():
        return tidy(local)
    if isinstance(inner, str) and (parts := Path(inner).parts):
        fetched = matching(project.path.parent / ".xeda_dependencies" / "**" / parts[-1])
        options = [f for f in (*fetched, *folder.files) if f.parts[-len(parts) :] == parts]
        if options := [file for file in options if file != project.path]:
            nearest = min(options, key=lambda file: steps_between(project.path, file))
            project.notes.append(
                f"the dependency {_without_user(address)} is taken from {folder.show(nearest)}. "
                "Check that this is the version that it asks for."
            )
            return nearest
    project.missing.append(f"the dependency {_without_user(address)}")
    return None


def _without_user(address: str) -> str:
    return re.sub(r"(?<=://)[^/]*@", "", address)


def _add(project: Project, part: Project, entry: object) -> None:
    """`rtl.pos` is the place of its sources among the design's own; -1 is after the last."""
    place = given if isinstance(given := _lookup(entry, ["rtl", "pos"]), int) else 0
    place = max(0, place + len(project.sources) + 1) if place < 0 else place
    project.sources[place:place] = part.sources
    if project.top in (None, part.top):
        project.top, project.parameters = part.top, project.parameters or part.parameters
        project.keys = {k: v for k, v in part.keys.items() if k == "clock"} | project.keys
    project.defines = part.defines | project.defines
    project.parts |= {part.path, *part.parts}
    project.missing += part.missing
    project.notes += part.notes
