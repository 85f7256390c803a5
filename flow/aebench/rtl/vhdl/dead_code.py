"""Defers a fault in a statement until that statement is elaborated.

GHDL checks lengths and ranges while it analyses, so it refuses `q <= x"00"` in a branch for another
width. Commercial tools look only at the branches that are taken.
"""

from collections.abc import Iterator, Sequence

from aebench.catalog.vhdl_syntax import Edit, Phrase, phrases
from aebench.rtl.vhdl.support import refusal

_NO_STATEMENTS = (
    *("library", "use", "end", "port", "generic", "for", "component", "attribute", "alias"),
    *("signal", "constant", "variable", "shared", "file", "type", "subtype"),
    *("function", "procedure", "pure", "impure"),
)


def deferred(text: str, offset: int, fault: str) -> Edit | None:
    """Replaces the statement at `offset`, or else the innermost branch around it."""
    found = phrases(text)
    at = next((i for i, phrase in enumerate(found) if phrase.start <= offset < phrase.end), None)
    if at is None:
        return None
    phrase = found[at]
    is_statement = phrase.keys[-1] == ";" and phrase.keys[0] not in _NO_STATEMENTS
    if is_statement and phrase.keys[2:5] != ("aebench_support", ".", "refuse"):
        return phrase.words[0].start, phrase.end, refusal(fault)
    around = [span for span in (*_branches(found), *_arms(found)) if span[0] <= offset < span[1]]
    return (*max(around), f" {refusal(fault)} ") if around else None


def _branches(found: Sequence[Phrase]) -> Iterator[tuple[int, int]]:
    starts: list[int] = []
    for phrase in found:
        is_next = phrase.keys[-1] == "generate" and phrase.keys[0] in ("elsif", "else")
        if starts and (is_next or phrase.keys[:2] == ("end", "generate")):
            yield starts.pop(), phrase.start
        if phrase.keys[-1] == "generate":
            starts.append(phrase.end)


def _arms(found: Sequence[Phrase]) -> Iterator[tuple[int, int]]:
    """Of `if` statements."""
    starts: list[int] = []
    for phrase in found:
        is_next = phrase.keys[0] in ("elsif", "else") and phrase.keys[-1] != "generate"
        if starts and (is_next or phrase.keys[:2] == ("end", "if")):
            yield starts.pop(), phrase.start
        if phrase.keys[-1] in ("then", "else"):
            starts.append(phrase.end)
