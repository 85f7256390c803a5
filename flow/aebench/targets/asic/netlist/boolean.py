"""Liberty's Boolean expressions."""

import operator
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

# From the loosest binding to the tightest. Two operands side by side are an AND.
_LEVELS = (("|", "|+"), ("&", "&*"), ("^", "^"))
_OPERATIONS = {"|": operator.or_, "&": operator.and_, "^": operator.xor}


@dataclass(frozen=True)
class Expression:
    symbol: str  # An operator of Verilog, a pin, "0" or "1".
    operands: tuple["Expression", ...] = ()

    def template(self) -> str:
        """Verilog, with each pin as a field for `str.format`."""
        if not self.operands:
            return f"1'b{self.symbol}" if self.symbol in ("0", "1") else f"{{{self.symbol}}}"
        parts = [operand.template() for operand in self.operands]
        return f"(~{parts[0]})" if self.symbol == "~" else f"({f' {self.symbol} '.join(parts)})"

    def truth(self, pins: Sequence[str]) -> int:
        """Bit i is the value when the pins, the first lowest, spell i."""
        rows = range(1 << len(pins))
        if not self.operands and self.symbol in ("0", "1"):
            return int(self.symbol) * ((1 << len(rows)) - 1)
        if not self.operands:
            return sum((row >> pins.index(self.symbol) & 1) << row for row in rows)
        values = [operand.truth(pins) for operand in self.operands]
        if self.symbol == "~":
            return values[0] ^ (1 << len(rows)) - 1
        return int(_OPERATIONS[self.symbol](*values))


def parse(text: str) -> Expression:
    tokens = re.findall(r"\w+|\S", text)[::-1]
    try:
        expression = _binary(tokens, 0)
    except IndexError:
        raise ValueError(f"the expression {text!r} ends too early") from None
    if tokens:
        raise ValueError(f"the expression {text!r} has a stray {tokens[-1]!r}")
    return expression


@cache
def truth_of(verilog: str, pins: tuple[str, ...]) -> int:
    """Of a template whose fields have been filled."""
    return parse(verilog.replace("1'b", "").replace("~", "!")).truth(pins)


def _binary(tokens: list[str], level: int) -> Expression:
    if level == len(_LEVELS):
        return _unary(tokens)
    symbol, spellings = _LEVELS[level]
    left = _binary(tokens, level + 1)
    while tokens:
        if tokens[-1] in spellings:
            tokens.pop()
        elif symbol != "&" or not re.match(r"[\w(!]", tokens[-1]):
            break
        left = Expression(symbol, (left, _binary(tokens, level + 1)))
    return left


def _unary(tokens: list[str]) -> Expression:
    token = tokens.pop()
    if token == "!":
        return Expression("~", (_unary(tokens),))
    expression = Expression(token)
    if token == "(":
        expression = _binary(tokens, 0)
        tokens.pop()
    while tokens and tokens[-1] == "'":
        tokens.pop()
        expression = Expression("~", (expression,))
    return expression
