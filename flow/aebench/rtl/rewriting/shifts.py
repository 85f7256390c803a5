"""Right shifts of packed arrays. In `16'(bytes >> 32)`, Verilator cuts before it shifts."""

from collections.abc import Iterator

from pyslang.ast import BinaryOperator, ExpressionKind

from aebench.catalog.reading.draft import Draft, span
from aebench.catalog.reading.places import Node

_RIGHT_SHIFTS = (BinaryOperator.LogicalShiftRight, BinaryOperator.ArithmeticShiftRight)


def flatten_shifted_arrays(draft: Draft) -> None:
    """Braces make a plain vector of an array, and change nothing else of an unsigned one."""
    if ">>" not in draft.text or "'(" not in draft.text:
        return
    shifts = (e for e in draft.elaborated(ExpressionKind.BinaryOp) if e.op in _RIGHT_SHIFTS)
    arrays = {span(a.syntax): a.syntax for shift in shifts for a in _arrays(shift.left) if a.syntax}
    for array in arrays.values():
        draft.before(array, "{")
        draft.after(array, "}")


def _arrays(expression: Node) -> Iterator[Node]:
    """The operands from which an expression may take the type of an array."""
    kind, type_ = expression.kind, expression.type.canonicalType
    if kind in (ExpressionKind.BinaryOp, ExpressionKind.ConditionalOp):
        yield from (*_arrays(expression.left), *_arrays(expression.right))
    elif kind == ExpressionKind.UnaryOp or (
        kind == ExpressionKind.Conversion and expression.isImplicit
    ):
        yield from _arrays(expression.operand)
    elif type_.isPackedArray and type_.elementType.bitWidth > 1 and not type_.isSigned:
        yield expression
