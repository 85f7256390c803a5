"""Rewrites what commercial tools accept, at the place where GHDL refuses it.

Each rewrite has the meaning of the original, or does not compile.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from aebench.catalog.vhdl_syntax import (
    Edit,
    Phrase,
    Word,
    assignment_target,
    closing,
    outermost,
    phrases,
    split,
)
from aebench.rtl.vhdl.slices import as_loop
from aebench.rtl.vhdl.support import PACKAGE, SHIFTS


@dataclass(frozen=True)
class _Site:
    text: str
    offset: int
    phrases: Sequence[Phrase]
    index: int

    @property
    def phrase(self) -> Phrase:
        return self.phrases[self.index]

    def quote(self, words: Sequence[Word]) -> str:
        return " ".join(self.text[words[0].start : words[-1].end].split("\n"))

    def target(self) -> str:
        return self.quote(assignment_target(self.phrase))

    def brackets(self) -> list[Sequence[Word]]:
        """The pairs around the place, with what they hold, from the innermost on."""
        words, keys = self.phrase.words, self.phrase.keys
        starts = [at for at, w in enumerate(words) if w.key == "(" and w.start <= self.offset]
        pairs = (words[at : closing(keys, at) + 1] for at in reversed(starts))
        return [pair for pair in pairs if self.offset < pair[-1].end]

    def case(self) -> list[Phrase]:
        """The head, the arms and the end of the innermost case statement around the place."""
        statements: list[list[Phrase]] = []
        for phrase in self.phrases:
            if (phrase.keys[0], phrase.keys[-1]) == ("case", "is"):
                statements.append([phrase])
            elif statements and phrase.keys[0] == "when":
                statements[-1].append(phrase)
            elif statements and phrase.keys[:2] == ("end", "case"):
                statement = [*statements.pop(), phrase]
                if statement[0].start <= self.offset < phrase.end:
                    return statement
        return []


def repaired(text: str, offset: int, message: str) -> list[Edit]:
    found = phrases(text)
    sites = [
        _Site(text, offset, found, i) for i, p in enumerate(found) if p.start <= offset < p.end
    ]
    for site in sites:
        if site.phrase.keys[0] == "attribute" and "of" in site.phrase.keys:
            return [(site.phrase.start, site.phrase.end, "")]  # A hint to some vendor's tool.
        for symptom, repair in _REPAIRS.items():
            if re.search(symptom, message):
                return list(repair(site))
    return []


def _add_others(site: _Site) -> Iterator[Edit]:
    """A selection may cover every value of 0 and 1, but not U, X and the rest."""
    if site.phrase.keys[0] == "with":
        yield site.phrase.end - 1, site.phrase.end, f", {site.target()} when others;"
    elif case := site.case():
        yield case[-1].start, case[-1].start, "when others => null; "


def _as_conditions(site: _Site) -> Iterator[Edit]:
    """For choices that depend on generics."""
    words, keys = site.phrase.words, site.phrase.keys
    if keys[0] == "with" and "?" not in keys:
        select = keys.index("select")
        assign = next(at for at in outermost(keys, select) if keys[at] in ("<=", ":="))
        arms = [split(arm, "when") for arm in split(words[assign + 1 : -1], ",")]
        tests = [_test(site, words[1:select], arm[-1]) for arm in arms]
        values = [f"{site.quote(a[0])} when {test}" for a, test in zip(arms, tests, strict=True)]
        chain = " else ".join(values).removesuffix(" when true")
        yield words[0].start, site.phrase.end, f"{site.target()} {keys[assign]} {chain};"
    elif (case := site.case()) and case[0].keys[1] != "?":
        head, *whens, end = case
        yield head.words[0].start, head.end, "if false then"
        for arm in whens:
            yield arm.start, arm.end, f"elsif {_test(site, head.words[1:-1], arm.words[1:-1])} then"
        yield end.start, end.end, "end if;"


def _test(site: _Site, selector: Sequence[Word], choices: Sequence[Word]) -> str:
    if choices[0].key == "others":
        return "true"
    subject, tests = f"({site.quote(selector)})", []
    for choice in split(choices, "|"):
        low, high = _bounds(site, choice)
        within = f"({subject} >= {low} and {subject} <= {high})"
        tests.append(f"{subject} = {low}" if low == high else within)
    return " or ".join(tests)


def _bounds(site: _Site, choice: Sequence[Word]) -> tuple[str, str]:
    """The lowest and the highest value of a range, or one value twice."""
    if choice[-1].key == "range":
        return f"{site.quote(choice[:-1])}low", f"{site.quote(choice[:-1])}high"
    ends = max(split(choice, "to"), split(choice, "downto")[::-1], key=len)
    return f"({site.quote(ends[0])})", f"({site.quote(ends[-1])})"


def _as_calls(site: _Site) -> Iterator[Edit]:
    """For an aggregate of bits such as `(W - 1 => '1', others => '0')` that is a whole value."""
    words, keys = site.phrase.words, site.phrase.keys
    assign = next((at for at in outermost(keys) if keys[at] in ("<=", ":=")), None)
    pair = next((p for p in site.brackets() if split(p[1:-1], "=>")[1:]), None)
    if assign is None or pair is None:
        return
    before, after = keys[words.index(pair[0]) - 1], keys[words.index(pair[-1]) + 1]
    if before not in ("<=", ":=", "else") or after not in (";", "when", "after"):
        return
    target = split(assignment_target(site.phrase), ":")[-1]
    ends = f"{site.quote(target)}'left, {site.quote(target)}'right"
    if ":" in keys[:assign] and target[-1].key == ")":
        bounds = target[[word.key for word in target].index("(") + 1 : -1]
        sides = max(split(bounds, "to"), split(bounds, "downto"), key=len)
        name = site.quote(bounds[:-1])
        ends = ", ".join(map(site.quote, sides)) if sides[1:] else f"{name}left, {name}right"
    elements = [split(element, "=>") for element in split(pair[1:-1], ",")]
    if any(len(element) != 2 for element in elements):
        return
    rest = site.quote(elements.pop()[1]) if elements[-1][0][0].key == "others" else "'X'"
    call = f"{PACKAGE}.filled({ends}, {rest})"
    for choices, value in elements:
        for low, high in (_bounds(site, choice) for choice in split(choices, "|")):
            indices = low if low == high else f"{low}, {high}"
            call = f"{PACKAGE}.put({call}, {indices}, {site.quote(value)})"
    yield pair[0].start, pair[-1].end, f"{PACKAGE}.typed({call})"


def _bit_by_bit(site: _Site) -> Iterator[Edit]:
    """For a slice whose length varies, as in `v(7 downto n) := w(7 downto n)`."""
    earlier = (p.keys[:2] for p in reversed(site.phrases[: site.index]))
    in_process = next((keys[0] != "end" for keys in earlier if "process" in keys), False)
    if loop := as_loop(site.phrase, site.quote, in_process):
        yield site.phrase.words[0].start, site.phrase.end, loop


def _qualify(site: _Site) -> Iterator[Edit]:
    """In VHDL-2008, `a & b` in a table may be one row or two."""
    for pair in site.brackets()[:1]:
        for element in split(pair[1:-1], ","):
            value = split(element, "=>")[-1]
            if value[0].start <= site.offset < value[-1].end:
                yield value[0].start, value[-1].end, f"std_logic_vector'({site.quote(value)})"


def _use_shifts(site: _Site) -> Iterator[Edit]:
    if SHIFTS not in site.text:
        for phrase in site.phrases:
            if phrase.keys[0] == "architecture" or phrase.keys[:2] == ("package", "body"):
                yield phrase.start, phrase.start, f"use {SHIFTS}.all; "


def _use_function(site: _Site) -> Iterator[Edit]:
    for word in site.phrase.words:
        is_plain = site.text[word.start - 1] != "."
        if word.start == site.offset and word.key in _FUNCTIONS and is_plain:
            yield word.start, word.start, f"{PACKAGE}."


_FUNCTIONS = ("rotate_left", "rotate_right", "conv_std_logic_vector")
_REPAIRS: dict[str, Callable[[_Site], Iterator[Edit]]] = {
    r"missing choice|no choices? for": _add_others,
    r"choice (is not|must be) locally static|expression must be locally static": _as_conditions,
    r"not static choice exclude others|non-locally static choice": _as_calls,
    r"bounds of a slice must be|cannot extract same variable (part|factor)": _bit_by_bit,
    r"type of element is ambiguous": _qualify,
    r"unhandled dyn operation: IIR_PREDEFINED_ARRAY_(S[LR][LA]|RO[LR])": _use_shifts,
    r"unhandled dyn operation": _use_function,
}
