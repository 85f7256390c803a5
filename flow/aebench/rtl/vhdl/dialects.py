"""Respells what commercial tools accept and GHDL refuses or misreads."""

import re
from collections.abc import Iterator
from itertools import pairwise

from aebench.catalog.vhdl_syntax import (
    Edit,
    assignment_target,
    edited,
    line_at,
    openings,
    phrases,
    words,
)
from aebench.errors import Message
from aebench.rtl.vhdl.support import PACKAGE, refusal, string

_NAMED_OPERATORS = re.compile(r'"(n?and|x?n?or|not|mod|rem|abs|s[lr][la]|ro[lr])"')
_SIGNAL = r"[a-z][\w.]*(?:\s*\(\s*\w+\s*\))?"


def in_ghdls_dialect(text: str, file: str) -> str:
    text = edited(
        text, [*_names(text), *_edge_attributes(text), *_waits(text, file), *_unaffected(text)]
    )
    text = edited(text, _nested_edges(text))
    return edited(text, _files(text, file))


def _names(text: str) -> Iterator[Edit]:
    for before, word in pairwise(words(text)):
        if before.key == "." and re.fullmatch(r'"\w+"', word.key):
            # As in `use ieee.math_real."ceil"`.
            if not _NAMED_OPERATORS.fullmatch(word.key):
                yield word.start, word.end, word.text[1:-1]
        elif re.fullmatch(r"[a-z]\w*__\w*", word.key):
            # Libraries name their cells so.
            yield word.start, word.end, f"\\{word.key}\\"


def _edge_attributes(text: str) -> Iterator[Edit]:
    edge = rf"({_SIGNAL})\s*=\s*'([01])'(\s+and\s+\1\s*'\s*last_value\s*=\s*'(?!\2)[01]')"
    for found in re.finditer(rf"(?i)'\s*event\s+and\s+{edge}", text):
        yield *found.span(3), ""
    for found in re.finditer(rf"(?i)\bnot\s+({_SIGNAL})\s*'\s*stable\b(?!\s*\()", text):
        yield *found.span(), f"{' '.join(found[1].split())}'event"


def _unaffected(text: str) -> Iterator[Edit]:
    """GHDL crashes on it in a selection. Outside a process, it is the target's own value."""
    is_concurrent = True
    for phrase in phrases(text):
        if "process" in phrase.keys[:3]:
            is_concurrent = phrase.keys[0] == "end"
        elif is_concurrent and phrase.keys[0] == "with":
            target = " ".join(word.text for word in assignment_target(phrase))
            yield from ((w.start, w.end, target) for w in phrase.words if w.key == "unaffected")


def _waits(text: str, file: str) -> Iterator[Edit]:
    """`wait until clk = '1'` waits for an edge. GHDL takes it for a level, and makes a latch."""
    for phrase in phrases(text):
        keys = set(phrase.keys)
        if phrase.keys[0] != "wait" or "until" not in keys:
            continue
        if keys & {"rising_edge", "falling_edge", "event", "stable"}:
            continue
        statement = " ".join(text[phrase.words[0].start : phrase.end].lower().split())
        level = rf"(?:\( ?)?(?P<clock>{_SIGNAL}) ?= ?(?P<level>'[01]')(?: ?\))?"
        found = re.fullmatch(
            rf"wait(?: on (?P<on>{_SIGNAL}))? until ?{level}(?P<rest>.*);", statement
        )
        is_enabled = found and found["on"] and found["rest"].lstrip().startswith("and")
        if (
            found
            and found["on"] in (None, found["clock"])
            and (is_enabled or not found["rest"].strip())
        ):
            edge = f"{found['clock']}'event and {found['clock']} = {found['level']}"
            yield phrase.start, phrase.end, f"wait until ({edge}){found['rest']};"
        else:
            cause = Message("this `wait` names no clock edge. Write `wait until rising_edge(clk)`.")
            yield (
                phrase.start,
                phrase.end,
                refusal(f"{file}:{line_at(text, phrase.start)}: {cause}"),
            )


def _nested_edges(text: str) -> Iterator[Edit]:
    """`if clk'event then if clk = '1' then ... end if; end if;`, and nothing else in either."""
    found = phrases(text)
    for at, (outer, inner) in enumerate(pairwise(found)):
        event, level = ([key for key in p.keys if key not in ("(", ")")] for p in (outer, inner))
        if event[2:] != ["'", "event", "then"] or level[:3] != ["if", event[1], "="] or level[5:]:
            continue
        depth = 0
        for phrase, following in zip(found[at + 1 :], found[at + 2 :], strict=False):
            depth += (phrase.keys[0] == "if") - (phrase.keys[:2] == ("end", "if"))
            if depth == 1 and phrase.keys[0] in ("else", "elsif"):
                break
            if depth == 0:
                if following.keys[:2] == ("end", "if"):
                    then = outer.words[-1]
                    yield then.start, then.end, f"and {event[1]} = {level[3]} then"
                    yield inner.words[0].start, inner.end, "if true then"
                break


def _files(text: str, file: str) -> Iterator[Edit]:
    """Only the files that the design holds can be opened, and a missing one stops GHDL."""
    for opening in openings(text):
        first, last = opening.name[0], opening.name[-1]
        place = string(f"{file}:{line_at(text, first.start)}")
        keys = opening.phrase.keys
        if keys[0] == "file" and keys[keys.index("is") + 1] == "in":
            mode = opening.phrase.words[keys.index("is") + 1]
            yield mode.start, mode.end, ""
        yield first.start, first.start, f" {PACKAGE}.table("
        yield last.end, last.end, f", {place})"
