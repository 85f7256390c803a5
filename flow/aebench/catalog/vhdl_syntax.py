"""VHDL as words and phrases, and edits of its text that move no line."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from aebench.engine.fingerprint.texts import SKIP_PRAGMA

_WORD = re.compile(
    r"""--[^\n]*|/\*.*?\*/|(?<=[\w)])'(?=\s*\(|\w\w)|'[^\n]'|"(?:[^"\n]|"")*"|\\[^\\\n]*\\"""
    r"""|\d*[bodxus]{1,2}"[^"\n]*"|\w+|[<>/:]=|=>|\S""",
    re.DOTALL | re.IGNORECASE,
)
_ENDING_IN_IS = (
    *("entity", "architecture", "package", "configuration", "context", "component"),
    *("function", "procedure", "pure", "impure", "case"),
)
_ENDERS = (";", "then", "loop", "generate", "record", "units", "protected")


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    key: str  # In lower case.
    start: int
    end: int


@dataclass(frozen=True)
class Phrase:
    """A simple statement or declaration, or the head or the end of a compound one."""

    start: int  # With its label, which `words` lack.
    words: tuple[Word, ...]
    keys: tuple[str, ...]

    @property
    def end(self) -> int:
        return self.words[-1].end


# Where the old text starts and ends, and the new text.
Edit = tuple[int, int, str]


def edited(text: str, edits: Iterable[Edit]) -> str:
    """An edit that begins within another is left out."""
    pieces, done = [], 0
    for start, end, new in sorted(edits, key=lambda edit: (edit[0], -edit[1])):
        if start >= done:
            blank = re.sub(r"[^\n]", " ", text[start:end])
            first, newline, rest = blank.partition("\n")
            pieces += [text[done:start], new.ljust(len(first)), newline, rest]
            done = end
    return "".join(pieces) + text[done:]


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def as_synthesis_reads(text: str) -> str:
    """Without comments, without what they switch off, and with spaces for other blanks."""
    text = re.sub(r"[^\S\n]", " ", text)
    edits: list[Edit] = []
    off = None
    for found in _WORD.finditer(text):
        if found[0].startswith(("--", "/*")):
            edits.append((*found.span(), ""))
            if pragma := SKIP_PRAGMA.match(found[0]):
                if pragma["state"].lower() == "off":
                    off = found.start() if off is None else off
                elif off is not None:
                    edits.append((off, found.end(), ""))
                    off = None
    return edited(text, edits if off is None else [*edits, (off, len(text), "")])


@lru_cache(maxsize=256)
def words(text: str) -> tuple[Word, ...]:
    """Of a text without comments."""
    return tuple(Word(at[0], at[0].lower(), *at.span()) for at in _WORD.finditer(text))


@lru_cache(maxsize=256)
def phrases(text: str) -> tuple[Phrase, ...]:
    found, lexed, at = [], words(text), 0
    keys = (*(word.key for word in lexed), "", "")
    while at < len(lexed):
        is_labelled = keys[at + 1] == ":" and keys[at + 2]
        first = at + 2 if is_labelled else at
        if (end := _phrase_end(keys, first)) > len(lexed):
            break  # GHDL will name what the file lacks at its end.
        found.append(Phrase(lexed[at].start, lexed[first:end], keys[first:end]))
        at = end
    return tuple(found)


def _phrase_end(keys: Sequence[str], first: int) -> int:
    first += keys[first] == "postponed"
    head = keys[first]
    if head == "begin" or (head == "else" and keys[first + 1] != "generate"):
        return first + 1
    if head in ("process", "block"):
        end = closing(keys, first + 1) + 1 if keys[first + 1] == "(" else first + 1
        return end + (keys[end : end + 1] == ("is",))
    enders: tuple[str, ...] = {"end": (";",), "when": ("=>",)}.get(head, _ENDERS)
    enders += ("is",) * (head in _ENDING_IN_IS)
    return next((at + 1 for at in outermost(keys, first) if keys[at] in enders), len(keys))


def outermost(keys: Sequence[str], start: int = 0) -> Iterator[int]:
    """The indices of the words that no brackets hold, and of the brackets that close."""
    depth = 0
    for at in range(start, len(keys)):
        depth += (keys[at] in ("(", "{")) - (keys[at] in (")", "}"))
        if depth <= 0:
            yield at


def closing(keys: Sequence[str], opening: int) -> int:
    return next(outermost(keys, opening), len(keys) - 1)


def split(lexed: Sequence[Word], separator: str) -> list[Sequence[Word]]:
    keys = [word.key for word in lexed]
    cuts = [at for at in outermost(keys) if keys[at] == separator]
    return [lexed[a + 1 : b] for a, b in zip([-1, *cuts], [*cuts, len(lexed)], strict=True)]


def arguments(phrase: Phrase, separator: str) -> list[Sequence[Word]]:
    """What stands in the first brackets."""
    if "(" not in phrase.keys:
        return []
    opening = phrase.keys.index("(")
    inside = phrase.words[opening + 1 : closing(phrase.keys, opening)]
    return [part for part in split(inside, separator) if part]


def assignment_target(phrase: Phrase) -> Sequence[Word]:
    keys = phrase.keys
    start = keys.index("select") + 1 if "select" in keys else 0
    end = next((at for at in outermost(keys, start) if keys[at] in ("<=", ":=")), start + 1)
    return phrase.words[start + (keys[start] == "?") : end]


def called(phrase: Phrase) -> str | None:
    """The procedure's name, if the phrase is a call."""
    keys, at = phrase.keys, 0
    while keys[at + 1 : at + 2] == (".",):
        at += 2
    end = closing(keys, at + 1) + 1 if keys[at + 1 : at + 2] == ("(",) else at + 1
    is_call = keys[end:] == (";",)
    return keys[at] if is_call and keys[0] not in _KEYWORDS_ALONE else None


# Those that make a whole phrase with a semicolon, or with brackets too.
_KEYWORDS_ALONE = ("end", "null", "return", "exit", "next", "wait", "port", "generic", "assert")


@dataclass(frozen=True)
class Opening:
    """A declaration that opens a file, or a call of `file_open`."""

    phrase: Phrase
    file: str
    name: Sequence[Word]  # The expression.
    writes: bool


def openings(text: str) -> Iterator[Opening]:
    for phrase in phrases(text):
        writes = any(key in ("write_mode", "append_mode", "out") for key in phrase.keys)
        if phrase.keys[0] == "file" and "is" in phrase.keys:
            at = phrase.keys.index("is") + 1
            at += phrase.keys[at : at + 1] in (("in",), ("out",))  # As in VHDL-87.
            if phrase.words[at:-1]:
                yield Opening(phrase, phrase.keys[1], phrase.words[at:-1], writes)
        elif called(phrase) == "file_open":
            given = arguments(phrase, ",")
            named = {a[0].key: a[2:] for a in given if a[1:] and a[1].key == "=>"}
            rest = [a for a in given if not (a[1:] and a[1].key == "=>")]
            rest = [
                a
                for a in rest
                if not a[-1].key.endswith(("read_mode", "write_mode", "append_mode"))
            ]
            name = named.get("external_name") or (rest.pop() if rest else ())
            file = named.get("f") or (rest.pop() if rest else ())
            if name and file:
                yield Opening(phrase, file[-1].key, name, writes)
