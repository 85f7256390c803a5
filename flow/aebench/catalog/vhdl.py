"""A rough reading of VHDL."""

import re
from collections.abc import Iterator

from aebench.catalog.outline import Outline, Unit

_NAME = r"[A-Za-z_]\w*"
_NOISE = re.compile(r"""--[^\n]*|/\*.*?\*/|'.'|"[^"\n]*\"""", re.DOTALL)
_UNIT = re.compile(
    rf"\b(entity|package(?:\s+body)?|architecture\s+{_NAME}\s+of)\s+({_NAME})\s+is\b"
)
_NEED = re.compile(rf"\bwork\.({_NAME})|:\s*(?:component\s+)?({_NAME})\s+(?:generic|port)\s+map")
_CONSTANT = re.compile(rf"\b({_NAME})\s*:\s*\w+\s*:=\s*(\w+)")


def outline_vhdl(text: str) -> Outline:
    bare = _NOISE.sub(" ", text).lower()
    return Outline(tuple(_units(bare)), constants=dict(reversed(_CONSTANT.findall(bare))))


def _units(text: str) -> Iterator[Unit]:
    needs = frozenset("".join(groups) for groups in _NEED.findall(text))
    for found in _UNIT.finditer(text):
        if found[1] == "entity":
            head = re.split(r"\bend\b", text[found.end() :], maxsplit=1)[0]
            lists = re.findall(r"[(;]\s*([\w\s,]+):\s*(?:in|out|inout|buffer)\b", head)
            ports = tuple(re.findall(_NAME, " ".join(lists)))
            yield Unit("module", found[2], ports, needs)
        else:
            yield Unit("package" if found[1] == "package" else "body", found[2], needs=needs)
