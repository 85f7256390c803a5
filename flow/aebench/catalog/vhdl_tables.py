"""Finds the files that VHDL may read while it is elaborated, such as the contents of a ROM.

A name may pass through generics and functions, or be put together, so every string that leads to a
file counts. GHDL gets to open these files and no others.
"""

import filecmp
import glob
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from aebench.catalog.rtl import Source
from aebench.catalog.vhdl_syntax import as_synthesis_reads, openings, words
from aebench.errors import RequestError


def find_tables(
    sources: Sequence[tuple[Source, Path]], settings: Iterable[object], folders: Sequence[Path]
) -> dict[str, Path]:
    """By the names that the RTL may give. Each source comes with its own folder."""
    suspects = (s.text for s, _ in sources if s.is_vhdl and re.search(r"(?i)\bfile\b", s.text))
    if all(opening.writes for text in suspects for opening in openings(as_synthesis_reads(text))):
        return {}
    homes = list(dict.fromkeys(home for source, home in sources if source.is_vhdl))
    patterns = [(p, home) for source, home in sources for p in dict.fromkeys(_patterns(source))]
    patterns += [(glob.escape(value), folders[0]) for value in settings if isinstance(value, str)]
    prefixes = {
        "",
        *(p.rstrip("/") + "/" for p, _ in patterns if _is_folder(p, [*homes, *folders])),
    }
    tables: dict[str, Path] = {}
    for pattern, home in patterns:
        found: dict[str, Path] = {}
        places = list(dict.fromkeys([home, *folders, *homes]))
        for folder in places:
            for name in _matches(pattern, sorted(prefixes), folder):
                found.setdefault(name, folder / name)
        if not found and (there := re.fullmatch(r"([^*]*/)(.+\.\w+)", pattern)):
            # A folder of the author's machine.
            for folder in places:
                for name in _matches(there[2], [""], folder):
                    found.setdefault(there[1] + name, folder / name)
        for name, path in found.items():
            if not filecmp.cmp(tables.setdefault(name, path), path, shallow=False):
                raise RequestError(
                    f"{path}: the VHDL names two different files {name}. Rename one of them."
                )
    return tables


def _patterns(source: Source) -> Iterator[str]:
    """For `glob`: each string, and each chain of `&` with a star for what is not a string."""
    if not source.is_vhdl:
        yield from map(glob.escape, re.findall(r'"([^"\n]+)"', source.text))
        return
    lexed = words(as_synthesis_reads(source.text))
    pattern, depth = "", 0
    for at, word in enumerate(lexed):
        if word.text.startswith('"'):
            string = glob.escape(word.text[1:-1].replace("\\", "/"))
            yield string
            pattern += string
        elif word.key in (";", ",", ":=", "=>", "is") and depth <= 0:
            yield from [pattern] * bool(re.search(r"\.\w+$", pattern))
            pattern, depth = "", 0
        elif word.key == "&" and not all(w.text[0] == '"' for w in lexed[at - 1 : at + 2 : 2]):
            pattern = pattern.rstrip("*") + "*"
        elif pattern:
            depth += (word.key == "(") - (word.key == ")")


def _is_folder(pattern: str, folders: Sequence[Path]) -> bool:
    return bool(pattern.strip("/")) and any(_glob(f"{pattern}/", folder) for folder in folders)


def _matches(pattern: str, prefixes: Sequence[str], folder: Path) -> Iterator[str]:
    for prefix in prefixes if pattern.startswith("*") else [""]:
        whole = prefix + re.sub(r"^\*/", "", pattern) if prefix else pattern
        yield from (name for name in _glob(whole, folder) if (folder / name).is_file())


def _glob(pattern: str, folder: Path) -> list[str]:
    return sorted(glob.glob(pattern, root_dir=folder))  # noqa: PTH207 (It keeps the spelling.)
