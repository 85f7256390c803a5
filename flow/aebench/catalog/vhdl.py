"""A rough reading of VHDL."""

import re
from collections.abc import Iterator

from aebench.catalog.outline import Outline, Unit

_NAME = r"[A-Za-z_]\w*"
_NOISE = re.compile(r"""--[^\n]*|/\*.*?\*/|(?<!\w)'.'|"[^"\n]*\"""", re.DOTALL)
_UNIT = re.compile(
    rf"\b(entity|context|package(?:\s+body)?|(?:architecture|configuration)\s+({_NAME})\s+of)"
    rf"\s+({_NAME})\s+is\b"
)
_COMPONENT = re.compile(rf":\s*(?:component\s+|entity\s+)?({_NAME})\s+(?:generic|port)\s+map")
_PORT = re.compile(r"([\w\s,]+):\s*(in|out|inout|buffer|)\b")
_CONSTANT = re.compile(rf"\b({_NAME})\s*:\s*\w+(?:\s+range[\w\s]+)?\s*:=\s*([\w.]+)\s*[;)]")
_PROVIDED = ("ieee", "std", "work")


def outline_vhdl(text: str) -> Outline:
    bare = _NOISE.sub(" ", text).lower()
    clauses = " ".join(re.findall(r"\blibrary\s+([\w\s,]+);", bare))
    libraries = {name for name in re.findall(_NAME, clauses) if name not in _PROVIDED}
    return Outline(
        tuple(_units(bare, libraries)),
        constants=dict(reversed(_CONSTANT.findall(bare))),
        library_needs=frozenset(_selected(bare, libraries)),
    )


def _selected(text: str, libraries: set[str]) -> set[tuple[str, str]]:
    found = re.findall(rf"(?<![\w.])({_NAME})\s*\.\s*({_NAME})", text)
    return {(library, name) for library, name in found if library in libraries and name != "all"}


def _units(text: str, libraries: set[str]) -> Iterator[Unit]:
    """An entity needs what its architectures in this file do, and any unit the file's packages."""
    starts = list(_UNIT.finditer(text))
    ends = [*(found.start() for found in starts[1:]), len(text)]
    pieces = [(found, text[found.end() : end]) for found, end in zip(starts, ends, strict=False)]
    clauses = " ".join(re.findall(r"\b(?:use|context)\s+(?!entity|configuration)[\w\s.,]+;", text))
    for found, piece in pieces:
        kind, name = found[1], found[3]
        whole = " ".join([clauses, *(other for start, other in pieces if start[3] == name)])
        needs = {unit for _, unit in _selected(whole, {"work", *libraries})}
        needs |= set(_COMPONENT.findall(whole))
        if kind == "entity":
            ports = _ports(piece)
            outputs = frozenset(port for port, mode in ports.items() if mode not in ("in", ""))
            yield Unit("module", name, tuple(ports), frozenset(needs), outputs)
        elif kind in ("package", "context"):
            yield Unit("package", name, needs=frozenset(needs))
        else:
            yield Unit("body", name, needs=frozenset({*needs, name}))
            if kind.startswith("configuration"):
                yield Unit("configuration", found[2], needs=frozenset({name}))


def _ports(entity: str) -> dict[str, str]:
    """Each with its mode."""
    clause = "".join(re.split(r"\bport\b", re.split(r"\b(?:end|begin)\b", entity)[0])[1:2])
    depth, own = 0, ""
    for piece in re.split(r"([()])", clause):
        depth += (piece == "(") - (piece == ")")
        if piece == ")" and not depth:
            break
        own += piece if depth == 1 and piece not in "()" else " "
    items = filter(None, (_PORT.match(item) for item in own.split(";")))
    names = ((name, item[2]) for item in items for name in re.findall(_NAME, item[1]))
    return {name: mode for name, mode in names if name != "signal"}
