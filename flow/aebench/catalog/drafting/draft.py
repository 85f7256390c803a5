"""Puts a manifest together from what a folder holds."""

import json
import os
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from aebench.catalog.drafting.library import Declared, Library, closeness, files_below, is_rtl
from aebench.catalog.drafting.xeda import find_xeda, read_xeda
from aebench.catalog.kat import read_known_answers
from aebench.catalog.lwc_kat import LWC_FILES
from aebench.catalog.manifest import Interface, Manifest, usual_level
from aebench.catalog.outline import Outline
from aebench.catalog.vectors import stated_block_bits
from aebench.errors import RequestError
from aebench.files import read_text, write_atomically

EXAMPLE = Path(__file__).parent / "example"

Note = Callable[[str], None]

_LINE = 100


def write_draft(folder: Path, top: str | None, xeda: Path | None, note: Note) -> Path:
    """Writes `folder`/design.toml, and overwrites nothing. `note` hears of every guess."""
    manifest = folder / "design.toml"
    if manifest.exists():
        raise RequestError(f"{manifest} exists already. Edit it, or move it away first.")
    files = files_below(folder)
    xeda = xeda or find_xeda(files, note)
    if not (xeda or top or any(map(is_rtl, files))):
        _copy_example(folder)
        note("there is no RTL here, so this is an example: XTEA, with its own ports and a wrapper.")
        return manifest
    keys = _survey(folder, files, top, xeda, note)
    order = ["name", "summary", "interface", *Manifest.model_fields]
    lines = (_assignment(key, keys[key]) for key in sorted(keys, key=order.index))
    _write_all(folder, {manifest.name: "".join(lines)})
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


def _survey(
    folder: Path, files: list[Path], wanted: str | None, xeda: Path | None, note: Note
) -> dict[str, object]:
    def relative(path: Path) -> str:
        return os.path.relpath(path, folder)

    imported = read_xeda(xeda) if xeda else None
    visible = [*imported.sources, *(f for f in files if not is_rtl(f))] if imported else files
    library = Library(folder, visible, note)
    wanted = wanted or (imported.top if imported else None)
    top = library.top(wanted)
    assert top.interface
    sources = [s for s in imported.sources if is_rtl(s)] if imported else library.needed_by(top)
    outlines = {path: library.outlines[path] for path in (top.path, *sources)}
    kat = (imported and imported.kat) or _known_answers(files, sources, top.interface, note)
    name = re.sub(r"[^A-Za-z0-9_.-]+", "-", folder.resolve().name).strip("_.-")[:100]
    keys: dict[str, object] = {
        "name": name or "my-core",
        "interface": top.interface,
        "sources": [*map(relative, sources)],
        "top": wanted if wanted and not is_rtl(Path(wanted)) else top.unit.name,
        **_clock_and_reset(top, [*outlines.values()], note),
        "kat": relative(kat) if kat else "kat.txt",
    }
    if includes := library.include_folders(sources):
        keys["include_dirs"] = [*map(relative, includes)]
    old = [outline for path, outline in outlines.items() if path.suffix.lower() == ".v"]
    if old and not any(outline.is_systemverilog for outline in old):
        keys["verilog_standard"] = "2005"
    if (model := folder / "model.py") in files and re.search(r"(?m)^MODEL\b", read_text(model)):
        keys["model"] = "model.py:MODEL"
    keys |= imported.keys if imported else {}
    if top.interface == "lwc" and "block_bits" not in keys:
        if stated := kat and stated_block_bits(kat):
            keys["block_bits"] = stated
        else:
            note("add `block_bits`, the size of the algorithm's message block. No file states it.")
    return keys


def _clock_and_reset(top: Declared, outlines: list[Outline], note: Note) -> dict[str, object]:
    keys: dict[str, object] = {}
    for role, pattern in (("clock", r"cl(oc)?k|^ck$"), ("reset", r"(?<!fi)rst|reset|cl(ea)?r")):
        ports = [port for port in top.unit.ports if re.search(pattern, port, re.IGNORECASE)]
        keys[role] = ports[0] if ports else role
        if len(ports) != 1:
            note(f"check `{role}`: the ports that look like it are {', '.join(ports) or 'none'}.")
    reset = str(keys["reset"])
    # With this setting, the usual LWC package makes `rst` asynchronous and active low.
    if settings := [o.constants["async_rstn"] for o in outlines if "async_rstn" in o.constants]:
        is_low = settings[0] in ("true", "1", "1'b1")
    else:
        is_low = any(reset in outline.falling_edges for outline in outlines)
    return keys | {"reset_active": "low" if is_low else usual_level(reset)}


def _known_answers(
    files: Sequence[Path], sources: Sequence[Path], interface: Interface, note: Note
) -> Path | None:
    """The nearest file that reads as known answers."""
    texts = [f for f in files if f.suffix.lower() in (".txt", ".rsp", ".kat")]
    texts = [file for file in texts if file.name not in LWC_FILES[1:]]
    folders = {part for source in sources for part in source.parent.parts}
    texts.sort(key=lambda f: (-closeness(f, sources[-1]), -len(folders & set(f.parent.parts))))
    for file in texts:
        try:
            read_known_answers(file, interface)
        except RequestError as error:
            if file.name == LWC_FILES[0] or "kat" in file.name.lower():
                note(f"left aside: {error.message}")
        else:
            return file
    note("no known answers were found. Put them in kat.txt, or set `kat`.")
    return None


def _assignment(key: str, value: object) -> str:
    line = f"{key} = {_toml(value)}\n"
    if isinstance(value, list) and len(line) > _LINE:
        return f"{key} = [\n" + "".join(f"    {_toml(item)},\n" for item in value) + "]\n"
    return line


def _toml(value: object) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{_toml(key)} = {_toml(item)}' for key, item in value.items())} }}"
    return json.dumps(value, ensure_ascii=False, default=str)
