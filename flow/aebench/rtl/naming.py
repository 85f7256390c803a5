"""Gives every register a name that synthesis keeps, since the proof finds registers by name."""

import re


def with_named_registers(rtlil: str) -> str:
    """Yosys takes as its own the names in unnamed blocks, and those behind a kept port."""
    stores = re.findall(r"(?m)^ *(?:memory|connect \\Q) (.*)", rtlil)
    public = {}
    for name in (word for line in stores for word in line.split() if word.startswith("$")):
        path = name.replace("$flatten", "").replace("\\", "")
        public[name] = "\\" + re.sub(r"(^|\.)\$", r"\1unnamed$", path)
        public[_quoted(name)] = _quoted(public[name])
    return re.sub(r"\S+", lambda word: public.get(word[0], word[0]), rtlil) if public else rtlil


def _quoted(name: str) -> str:
    """As a memory's ports name it."""
    return '"' + name.replace("\\", "\\\\") + '"'
