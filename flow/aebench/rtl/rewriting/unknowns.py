"""Tests for x and z, which no signal of real hardware has."""

from pyslang.ast import BinaryOperator, EvalContext, ExpressionKind

from aebench.catalog.reading.draft import Draft

_RESULTS = {BinaryOperator.CaseEquality: "1'b0", BinaryOperator.CaseInequality: "1'b1"}


def settle_tests_for_unknowns(draft: Draft) -> None:
    """Yosys would take the x in `a === 1'bx` for a don't-care, and compare with 0."""
    if "===" not in draft.text and "!==" not in draft.text:
        return
    for test in draft.elaborated(ExpressionKind.BinaryOp):
        if test.op in _RESULTS and test.syntax:
            values = [side.eval(EvalContext(draft.root)) for side in (test.left, test.right)]
            constants = [value for value in values if value]
            if len(constants) == 1 and constants[0].hasUnknown():
                draft.replace(test.syntax, _RESULTS[test.op])
