"""A hash of a PDK's values, which is the same for two builds that differ only in their text.

Records hold it, so a change to what it leaves out makes every PDK differ from theirs.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from aebench.engine.fingerprint import fingerprint
from aebench.engine.fingerprint.texts import tokens
from aebench.files import hash_file, hash_text, read_text
from aebench.locations import cache_root
from aebench.targets.asic.pdk import Pdk
from aebench.toolchain.folders import fill_once

_STRING = r'"[^"]*"'
_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?(?![\w.])"
_LIBERTY_PROSE = re.compile(
    rf"({_STRING})|/\*.*?\*/|//[^\n]*|\b(?:date|revision|comment)\s*:\s*(?:{_STRING}|[^;\n]*)", re.S
)
_LIBERTY_WORD = re.compile(rf'({_NUMBER})|(\w+|[^\s",;\\])')
_LEF_COMMENT = re.compile(rf"({_STRING})|(?<!\S)#.*")
_LEF_WORD = re.compile(rf"({_NUMBER}(?![^\s;]))|([^\s;]+|;)")
_GDS_DATED = (b"\x01\x02", b"\x05\x02")  # The records BGNLIB and BGNSTR.
_GDS_END = b"\x04\x00"
_FOR_PEOPLE = ("*.md", "README*", "LICENSE*", "*.lyp", "*.pyc")


def substance_sha256(pdk: Pdk, layout: bool) -> str:
    """Of what synthesis reads, or of what a layout can read too. Found once for given files."""

    def fill(folder: Path) -> None:
        (folder / "sha256").write_text(_of_pdk(pdk, layout))

    key = fingerprint(_of_pdk, pdk.digest(layout))
    return (fill_once(cache_root() / "pdk" / f"values-{key[:12]}", fill) / "sha256").read_text()


def _of_pdk(pdk: Pdk, layout: bool) -> str:
    corners = pdk.liberty.values() if layout else [pdk.liberty["typical"]]
    parts = [_hash(_liberty(corner.path)) for corner in corners]
    parts += [_hash(_lef(lef.path)) for lef in pdk.lefs]
    for folder in pdk.layout_folders if layout else ():
        for file in sorted(folder.rglob("*")):
            if file.is_file() and not any(map(file.match, _FOR_PEOPLE)):
                parts += [str(file.relative_to(pdk.folder)), _of_file(file)]
    return _hash(parts)


def _of_file(path: Path) -> str:
    """One of an unknown kind counts by its bytes."""
    read = _KINDS.get(".rules" if path.name.startswith("rules.") else path.suffix)
    return _hash(read(path)) if read else hash_file(path)


def _hash(words: Iterable[str]) -> str:
    return hash_text("\0".join(words))


def _words(pattern: re.Pattern[str], text: str) -> list[str]:
    """With each number in one spelling."""
    return [word or repr(float(number) + 0.0) for number, word in pattern.findall(text)]


def _liberty(path: Path) -> list[str]:
    return _words(_LIBERTY_WORD, _LIBERTY_PROSE.sub(r" \1", read_text(path)))


def _lef(path: Path) -> list[str]:
    return _words(_LEF_WORD, _LEF_COMMENT.sub(r" \1", read_text(path)))


def _tcl(path: Path) -> tuple[str, ...]:
    return tokens("script.tcl", read_text(path))


def _lines(path: Path, *inert: str) -> Iterator[str]:
    """Those that are not empty and do not begin with one of `inert`, with single spaces."""
    lines = (" ".join(line.split()) for line in read_text(path).splitlines())
    return (line for line in lines if line and not line.startswith(inert))


def _rules(path: Path) -> Iterator[str]:
    return _lines(path, "#")


def _magic_rules(path: Path) -> Iterator[str]:
    return _lines(path, "#", "version ", "description ")


def _spice(path: Path) -> list[str]:
    return ["\n".join(_lines(path, "*")).replace("\n+ ", " ")]


def _gds(path: Path) -> Iterator[str]:
    """Its records, each of which begins with its length and its kind."""
    data, start = path.read_bytes(), 0
    while start < len(data):
        end = start + max(4, int.from_bytes(data[start : start + 2]))
        kind = data[start + 2 : start + 4]
        yield (kind if kind in _GDS_DATED else data[start:end]).hex()
        start = len(data) if kind == _GDS_END else end


_KINDS: dict[str, Callable[[Path], Iterable[str]]] = {
    ".lib": _liberty,
    **dict.fromkeys((".lef", ".tlef"), _lef),
    **dict.fromkeys((".tcl", ".magicrc"), _tcl),
    **dict.fromkeys((".rules", ".cells", ".info", ".map"), _rules),
    ".tech": _magic_rules,
    ".spice": _spice,
    ".gds": _gds,
}
