"""Writes an assignment to a slice of varying length as a loop over the elements."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from aebench.catalog.vhdl_syntax import Phrase, Word, assignment_target, closing, outermost, split

_INDEX = "aebench_element"
_OPERATORS = ("and", "or", "xor", "nand", "nor", "xnor", "not")

_Words = Sequence[Word]


@dataclass(frozen=True)
class _Slice:
    array: _Words
    low: _Words
    high: _Words
    direction: str


def as_loop(phrase: Phrase, quote: Callable[[_Words], str], in_process: bool) -> str | None:
    """The value may hold slices, `(others => v)` and logical operators."""
    target = assignment_target(phrase)
    assign, *value = phrase.words[len(target) : -1] or phrase.words[-1:]
    if not (whole := _slice(target)):
        return None
    is_variable = assign.key == ":="
    if not is_variable and not (assign.key == "<=" and in_process):
        return None
    array = quote(whole.array)
    guards: list[str] = []

    def element(operand: _Words) -> str | None:
        keys = [word.key for word in operand]
        reads_target = is_variable and whole.array[0].key in keys
        if keys[:3] == ["(", "others", "=>"] and closing(keys, 0) == len(keys) - 1:
            return None if reads_target else f"({quote(operand[3:-1])})"
        if not (part := _slice(operand)) or part.direction != whole.direction:
            return None
        index, source = _INDEX, quote(part.array)
        # The lengths are equal, so either end aligns them. The one with fewer names is the fixed.
        ends = [(whole.low, part.low), (whole.high, part.high)]
        if all(_keys(own) != _keys(other) for own, other in ends):
            own, other = min(ends, key=lambda pair: sum(k[0].isalpha() for k in _keys(*pair)))
            index = f"{_INDEX} - ({quote(own)}) + ({quote(other)})"
        if reads_target and (index != _INDEX or _keys(operand) != _keys(target)):
            return None  # The loop would read what it has just written.
        guards.append(f"{index} >= {source}'low and {index} <= {source}'high")
        return f"{source}({index})"

    cuts = [at for at in outermost(_keys(value)) if value[at].key in _OPERATORS]
    pieces: list[str] = []
    for start, end in zip([-1, *cuts], [*cuts, len(value)], strict=True):
        operand = value[start + 1 : end]
        if (piece := element(operand) if operand else "") is None:
            return None
        pieces += [piece, *(word.key for word in value[end : end + 1])]
    if is_variable and whole.array[0].key in _keys(whole.low, whole.high):
        return None
    within = f"{_INDEX} >= ({quote(whole.low)}) and {_INDEX} <= ({quote(whole.high)})"
    return (
        f"for {_INDEX} in {array}'range loop if {' and '.join(guards) or 'true'} then "
        f"if {within} then {array}({_INDEX}) {assign.key} {' '.join(pieces)}; "
        "end if; end if; end loop;"
    )


def _slice(name: _Words) -> _Slice | None:
    keys = _keys(name)
    ends = list(outermost(keys))
    if len(ends) < 2 or keys[-1] != ")" or any(keys[at] in ("&", "when") for at in ends):
        return None
    opening = ends[-2] + 1
    for direction in ("to", "downto"):
        if len(bounds := split(name[opening + 1 : -1], direction)) == 2:
            low, high = bounds if direction == "to" else bounds[::-1]
            return _Slice(name[:opening], low, high, direction)
    return None


def _keys(*parts: _Words) -> list[str]:
    return [word.key for part in parts for word in part]
