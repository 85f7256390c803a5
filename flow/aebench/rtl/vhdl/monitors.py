"""Takes out what only reports: assertions, printing, and what holds nothing else.

GHDL would try to make hardware of the messages, and would write the files.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

from aebench.catalog.vhdl_syntax import (
    Edit,
    Phrase,
    arguments,
    called,
    edited,
    openings,
    outermost,
    phrases,
)

# Of std.textio, std.env and ieee.std_logic_textio.
_PRINTING = frozenset(
    [f"{radix}write" for radix in ("", "b", "o", "h", "s", "binary_", "octal_", "hex_", "string_")]
) | {"writeline", "tee", "flush", "deallocate", "stop", "finish"}
_DECLARING = ("variable", "constant", "type", "subtype", "alias", "attribute", "file", "use")


def without_monitors(texts: Sequence[str]) -> list[str]:
    everything = [phrase for text in texts for phrase in phrases(text)]
    shared = frozenset(
        key
        for phrase in everything
        if phrase.keys[0] == "shared" and ":" in phrase.keys
        for key in phrase.keys[2 : phrase.keys.index(":")]
    )
    own = [p for p in everything if p.keys[0] == "procedure" and not _takes_text(p)]
    idle = _PRINTING - {phrase.keys[1] for phrase in own}
    while True:
        walks = [_Walk(text, idle, shared) for text in texts]
        acting = {name for walk in walks for name, acts in walk.procedures if acts}
        found = {name for walk in walks for name, _ in walk.procedures} - acting
        if found <= idle:
            return [edited(text, walk.edits) for text, walk in zip(texts, walks, strict=True)]
        idle |= found


def _takes_text(procedure: Phrase) -> bool:
    first = arguments(procedure, ";")[:1]
    return bool(first) and first[0][-1].key in ("line", "text")


@dataclass
class _Compound:
    head: Phrase
    reports: bool = False
    acts: bool = False  # On variables, or on the flow of control.
    drives: bool = False  # Signals, or whatever else outlasts a process.
    lines: list[Phrase] = field(default_factory=list)  # Its variables of that type.
    names: set[str] = field(default_factory=set)  # In the statements that stay.


class _Walk:
    """Finds the statements to take out, given the procedures that only report."""

    def __init__(self, text: str, idle: frozenset[str], shared: frozenset[str]) -> None:
        self.edits: list[Edit] = []
        self.procedures: list[tuple[str, bool]] = []  # With whether each does more than report.
        self._idle, self._shared = idle, shared
        written = [opening for opening in openings(text) if opening.writes]
        self._writing = {opening.phrase.start for opening in written}
        self._written = {opening.file for opening in written}
        self._written -= {opening.file for opening in openings(text) if not opening.writes}
        self._open: list[_Compound] = []
        for phrase in phrases(text):
            self._read(phrase)

    def _read(self, phrase: Phrase) -> None:
        keys = phrase.keys[phrase.keys[0] == "postponed" :] or phrase.keys
        head, last = keys[0], keys[-1]
        is_subprogram = head in ("procedure", "function", "pure", "impure") and last == "is"
        is_nested = head in ("if", "case") or last == "loop"
        if head == "end":
            if self._open and keys[1:2] != ("record",):
                self._close(self._open.pop(), phrase)
        elif head == "process" or is_subprogram or (self._open and is_nested):
            self._open.append(_Compound(phrase))
        elif head == "file" and phrase.start in self._writing:
            mode = next(word for word in phrase.words if word.key in ("open", "is"))
            self.edits.append((mode.start, phrase.end, ";"))
        elif head == "variable" and keys[-2] == "line" and self._open:
            self._open[-1].lines.append(phrase)
        elif head in ("assert", "report") or self._prints(phrase):
            self.edits.append((phrase.start, phrase.end, ""))
            for compound in self._open:
                compound.reports = True
        elif last == ";" and head not in (*_DECLARING, "null"):
            outer = {keys[at] for at in outermost(keys)}
            is_local = head in ("wait", "exit", "next", "return") or ":=" in outer
            for compound in self._open:
                compound.acts = True
                compound.names.update(keys)
                compound.drives |= head in self._shared or not is_local

    def _prints(self, phrase: Phrase) -> bool:
        name = called(phrase)
        is_closing = name == "file_close" and phrase.keys[-3] in self._written
        return name in self._idle or is_closing or phrase.start in self._writing

    def _close(self, compound: _Compound, end: Phrase) -> None:
        keys = compound.head.keys
        unused = (line for line in compound.lines if compound.names.isdisjoint(line.keys[1:-3:2]))
        self.edits += [(line.start, line.end, "") for line in unused]
        if keys[0] == "procedure":
            self.procedures.append((keys[1], compound.acts))
        elif "function" not in keys[:2]:
            is_needed = compound.acts or not compound.reports
            if not (compound.drives if "process" in keys[:2] else is_needed):
                self.edits.append((compound.head.start, end.end, ""))
