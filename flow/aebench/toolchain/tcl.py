"""Passes values to Tcl as data."""

import re
from collections.abc import Mapping


def assignments(variables: Mapping[str, object]) -> str:
    return "".join(f"set {name} {_word(value)}\n" for name, value in variables.items())


def _word(value: object) -> str:
    if isinstance(value, list | tuple):
        return f"[list {' '.join(map(_word, value))}]"
    text = str(int(value) if isinstance(value, bool) else value)
    return re.sub(r"[^\w./+-]", _escape, text) or "{}"


def _escape(found: re.Match[str]) -> str:
    return "\\n" if found[0] == "\n" else f"\\{found[0]}"
