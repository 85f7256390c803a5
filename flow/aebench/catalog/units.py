"""A rough reading of RTL: which modules and packages a file declares, and what each one names.

It serves to find and order files. The compilers have the last word.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from aebench.catalog.rtl import Source

_NAME = r"[A-Za-z_]\w*"
_VERILOG_NOISE = re.compile(r'//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\\n])*"', re.DOTALL)
_VHDL_NOISE = re.compile(r"""--[^\n]*|/\*.*?\*/|'.'|"[^"\n]*\"""", re.DOTALL)
_VERILOG_UNIT = re.compile(
    rf"\b(module|package|interface)\s+(?:automatic\s+|static\s+)?({_NAME})(.*?)(?:\bend\1\b|\Z)",
    re.DOTALL,
)
_VERILOG_NEED = re.compile(
    rf"\b({_NAME})\b(?=\s*::|\s*#\s*\(|\s+{_NAME}\s*(?:\[[^\]]*\]\s*)?\()|`({_NAME})"
)
_VHDL_UNIT = re.compile(
    rf"\b(entity|package(?:\s+body)?|architecture\s+{_NAME}\s+of)\s+({_NAME})\s+is\b"
)
_VHDL_NEED = re.compile(
    rf"\bwork\.({_NAME})|:\s*(?:component\s+)?({_NAME})\s+(?:generic|port)\s+map"
)


@dataclass(frozen=True)
class Unit:
    """Names from VHDL are in lower case."""

    # A body is an architecture or a package's body, and has the name of what it belongs to.
    kind: Literal["module", "package", "macro", "body"]
    name: str
    ports: tuple[str, ...] = ()
    needs: frozenset[str] = frozenset()  # With some names that are not units.


def bare_text(source: Source) -> str:
    """Without comments and strings; VHDL in lower case."""
    if source.is_vhdl:
        return _VHDL_NOISE.sub(" ", source.text).lower()
    return _VERILOG_NOISE.sub(" ", source.text)


def read_units(source: Source) -> list[Unit]:
    return list((_vhdl_units if source.is_vhdl else _verilog_units)(bare_text(source)))


def _names(pattern: re.Pattern[str], text: str) -> frozenset[str]:
    return frozenset("".join(groups) for groups in pattern.findall(text))


def _verilog_units(text: str) -> Iterator[Unit]:
    yield from (Unit("macro", name) for name in re.findall(rf"`define\s+({_NAME})", text))
    shared = _names(_VERILOG_NEED, _VERILOG_UNIT.sub(" ", text))
    for kind, name, body in _VERILOG_UNIT.findall(text):
        needs = shared | _names(_VERILOG_NEED, body)
        if kind != "module":
            yield Unit("package", name, needs=needs)
            continue
        head = re.sub(r"\bimport\b[^;]*;|\[[^\]]*\]", " ", body).partition(";")[0]
        ports = re.findall(rf"({_NAME})\s*(?:,|$)", _last_group(head).strip())
        yield Unit("module", name, tuple(ports), needs)


def _last_group(text: str) -> str:
    """The inside of the last pair of brackets, which in a module's head holds the ports."""
    end, depth = text.rfind(")"), 0
    for index in range(end, -1, -1):
        depth += {")": 1, "(": -1}.get(text[index], 0)
        if not depth:
            return text[index + 1 : end]
    return ""


def _vhdl_units(text: str) -> Iterator[Unit]:
    needs = _names(_VHDL_NEED, text)
    for found in _VHDL_UNIT.finditer(text):
        if found[1] == "entity":
            head = re.split(r"\bend\b", text[found.end() :], maxsplit=1)[0]
            lists = re.findall(r"[(;]\s*([\w\s,]+):\s*(?:in|out|inout|buffer)\b", head)
            yield Unit("module", found[2], tuple(re.findall(_NAME, " ".join(lists))), needs)
        else:
            yield Unit("package" if found[1] == "package" else "body", found[2], needs=needs)
