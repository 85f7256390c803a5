"""Puts a manifest together from what a folder holds."""

import json
import re
from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError

from aebench.catalog.drafting.answers import choose_answers
from aebench.catalog.drafting.choice import Wishes, choose
from aebench.catalog.drafting.credit import source_key
from aebench.catalog.drafting.folder import Folder, Note, is_rtl, is_vhdl
from aebench.catalog.drafting.gathering import Core
from aebench.catalog.drafting.library import Library
from aebench.catalog.drafting.ports import port_keys
from aebench.catalog.drafting.projects import find_projects
from aebench.catalog.headers import read_source
from aebench.catalog.manifest import Manifest
from aebench.errors import RequestError
from aebench.files import read_text, write_atomically

EXAMPLE = Path(__file__).parent / "example"

_LINE = 100
_GENERATORS_BLOCK_BITS = 128  # What cryptotvgen writes unless it is told the block.
_LWC_KEYS = ("block_bits", "segments", "encryption_segments", "reload_key", "shares", "sdi_shares")


def write_draft(path: Path, wishes: Wishes, note: Note) -> Path:
    """Writes `path`/design.toml, and overwrites nothing. `note` hears of every guess."""
    manifest = path / "design.toml"
    if manifest.exists():
        raise RequestError(f"{manifest} exists already. Edit it, or move it away first.")
    folder = Folder(path)
    projects = find_projects(folder, wishes.project and folder.argument(wishes.project), note)
    listed = [file for project in projects for file in (*project.sources, *project.on_demand)]
    if not (listed or wishes != Wishes() or any(map(is_rtl, folder.files))):
        _copy_example(path)
        note("there is no RTL here, so this is an example: XTEA, with its own ports and a wrapper.")
        return manifest
    library = Library(folder, listed, note)
    keys = _survey(library, choose(library, projects, wishes, note), wishes, note)
    order = ["name", "summary", "interface", *Manifest.model_fields]
    lines = (_assignment(key, keys[key]) for key in sorted(keys, key=order.index))
    _write_all(path, {manifest.name: "".join(lines)})
    return manifest


def _copy_example(folder: Path) -> None:
    files = sorted(file for file in EXAMPLE.iterdir() if file.is_file())
    if taken := [file.name for file in files if (folder / file.name).exists()]:
        raise RequestError(f"{folder} has no RTL, and the example would overwrite its {taken[0]}.")
    _write_all(folder, {file.name: read_text(file) for file in files})


def _write_all(folder: Path, texts: dict[str, str]) -> None:
    """Writes every one of these new files, or leaves nothing behind."""
    new_folders = [path for path in (folder, *folder.parents) if not path.exists()]
    written = []
    try:
        for name, text in texts.items():
            write_atomically(folder / name, text)
            written.append(folder / name)
    except BaseException as error:  # Also an interruption.
        for path in written:
            path.unlink()
        for path in new_folders:
            with suppress(OSError):
                path.rmdir()
        if isinstance(error, OSError):
            raise RequestError(f"cannot write {folder / name}: {error.strerror}") from None
        raise


def _survey(library: Library, core: Core, wishes: Wishes, note: Note) -> dict[str, object]:
    folder, show = library.folder, library.folder.show
    kat, answers = choose_answers(folder, core, wishes.kat and folder.argument(wishes.kat), note)
    stated = _stated(library, core, note)
    in_libraries = {path for paths in core.libraries.values() for path in paths}
    keys: dict[str, object] = {
        **{key: value for key, value in stated.items() if not key.endswith("shares")},
        **port_keys(library, core, stated, kat, note),
        "name": _name(str(stated.get("name", "")), folder.path.name),
        "source": source_key(folder, core),
        "interface": core.top.interface,
        "sources": [show(path) for path in core.sources if path not in in_libraries],
        "libraries": {name: [*map(show, paths)] for name, paths in core.libraries.items()},
        "include_dirs": [*map(show, core.include_dirs)],
        "top": _top_name(library, core, wishes, note),
        "kat": show(kat) if kat else "kat.txt",
    }
    old = [library.outlines[path] for path in core.sources if path.suffix.lower() == ".v"]
    if old and not any(outline.is_systemverilog for outline in old):
        keys["verilog_standard"] = "2005"
    model = folder.path / "model.py"
    if model in folder.files and re.search(r"(?m)^MODEL\b", read_text(model)):
        keys["model"] = "model.py:MODEL"
    if core.top.interface == "lwc" and "block_bits" not in keys:
        keys["block_bits"] = answers and answers.block_bits
        if not keys["block_bits"]:
            note("add `block_bits`, the size of the algorithm's message block. No file states it.")
        elif keys["block_bits"] == _GENERATORS_BLOCK_BITS:
            note(
                f"check `block_bits`. The known answers state {_GENERATORS_BLOCK_BITS}, "
                "which is also their generator's default."
            )
    return _valid({key: value for key, value in keys.items() if value}, note)


def _stated(library: Library, core: Core, note: Note) -> dict[str, object]:
    """The project's keys, as far as they apply to this top."""
    if not (project := core.project):
        return {}
    top, keys = core.top.unit.name, dict(project.keys)
    names = top.lower(), *_configurations(library, core)
    is_other = project.top is not None and project.top.lower() not in names
    if project.top and project.top != top and (is_other or not is_vhdl(core.top.path)):
        note(f"{project.path.name} names the top {project.top}; the manifest has {top}.")
    words = set() if is_other else set(re.findall(r"\w+", read_source(core.top.path).lower()))
    parameters = {name: v for name, v in project.parameters.items() if name.lower() in words}
    if foreign := [name for name in project.parameters if name not in parameters]:
        note(f"left out, as they are not set on {top}: the parameters {', '.join(foreign)}.")
    if str(keys.get("clock")).lower() not in map(str.lower, core.top.unit.ports):
        keys.pop("clock", None)
    if core.top.interface != "lwc":
        keys = {key: value for key, value in keys.items() if key not in _LWC_KEYS}
    if "summary" in keys:
        keys["summary"] = " ".join(str(keys["summary"]).split())
    return keys | {"parameters": parameters, "defines": dict(project.defines)}


def _top_name(library: Library, core: Core, wishes: Wishes, note: Note) -> str:
    """A VHDL top is spelled as the user or the project has it, and may be a configuration."""
    name = core.top.unit.name
    if not is_vhdl(core.top.path):
        return name
    configurations = _configurations(library, core)
    for given in (wishes.top, core.project and core.project.top):
        if given and given.lower() in (name, *configurations):
            return given
    if configurations:
        others = ", ".join([*configurations[1:], name])
        note(f"the top is the configuration {configurations[0]}; `--top` takes another: {others}.")
    return configurations[0] if configurations else name


def _configurations(library: Library, core: Core) -> list[str]:
    units = (declared.unit for declared in library.declared_in(core.sources))
    return [u.name for u in units if u.kind == "configuration" and core.top.unit.name in u.needs]


def _name(stated: str, folder: str) -> str:
    """A name such as `v1` would tell nothing in a table."""
    text = f"{folder}-{stated}" if re.match(r"(?i)v\d|\W*$", stated) else stated
    return re.sub(r"[^A-Za-z0-9_.-]+", "-", text).strip("_.-")[:100] or "my-core"


def _valid(keys: dict[str, object], note: Note) -> dict[str, object]:
    """Without the values of a project file that a manifest cannot hold."""
    try:
        Manifest.model_validate(keys)
    except ValidationError as error:
        for fault in error.errors():
            key, *inner = map(str, fault["loc"])
            cause = fault["msg"].removeprefix("Value error, ")[:200]
            if Manifest.model_fields[key].is_required():
                raise RequestError(f"a manifest cannot hold this {key}: {cause}") from None
            if isinstance(table := keys.get(key), dict) and inner and key != "source":
                table.pop(inner[0], None)
            else:
                keys.pop(key, None)
            note(f"left out: {'.'.join([key, *inner[:1]])}: {cause}.")
    return {key: value for key, value in keys.items() if value}


def _assignment(key: str, value: object) -> str:
    line = f"{key} = {_toml(value)}\n"
    if isinstance(value, list) and len(line) > _LINE:
        return f"{key} = [\n" + "".join(f"    {_toml(item)},\n" for item in value) + "]\n"
    if isinstance(value, dict) and len(line) > _LINE:
        return "".join(_assignment(f"{key}.{name}", item) for name, item in value.items())
    return line


def _toml(value: object) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{key} = {_toml(item)}' for key, item in value.items())} }}"
    return json.dumps(value, ensure_ascii=False)
