"""Choices that the designer declares complete: full_case, `unique if` and `priority if`."""

from collections.abc import Iterator

from pyslang.ast import ExpressionKind, StatementKind, SymbolKind
from pyslang.syntax import SyntaxKind

from aebench.catalog.reading.assertions import MACRO
from aebench.catalog.reading.draft import Draft, span
from aebench.catalog.reading.inert import PROCESSES
from aebench.catalog.reading.places import Node, below, listed
from aebench.rtl.rewriting.processes import is_combinational
from aebench.rtl.rewriting.usage import NAMES, bases, parts

_PARALLEL = "(* parallel_case *)"
_CONSTANTS = (SymbolKind.Parameter, SymbolKind.EnumValue, SymbolKind.Genvar)


def complete_cases(draft: Draft) -> None:
    """In a full case, what would be a latch is x for the values that no arm has.

    What the process has assigned before keeps that value, as it does in simulation.
    """
    if "full_case" not in draft.text and "parallel_case" not in draft.text:
        return
    for case in draft.syntax(SyntaxKind.CaseStatement):
        for attribute in case.attributes:
            draft.replace(attribute, "")
        if "parallel_case" in _directives(case):
            is_qualified = bool(case.uniqueOrPriority.rawText)
            draft.before(case.uniqueOrPriority if is_qualified else case.caseKeyword, _PARALLEL)
    completed = set()
    for process in _combinational(draft):
        for case in below(process.body, StatementKind.Case):
            is_new = not case.defaultCase and span(case) not in completed
            if is_new and "full_case" in _directives(case.syntax):
                completed.add(span(case))
                draft.before(case.syntax.endcase, f"default: {_unknowns(draft, process, case)}")


def complete_ifs(draft: Draft) -> None:
    """`unique if` and `priority if` promise that some condition holds."""
    chains = draft.syntax(SyntaxKind.ConditionalStatement)
    waiting = {span(c) for c in chains if c.uniqueOrPriority.rawText in ("unique", "priority")}
    for process in _combinational(draft) if waiting else ():
        for chain in below(process.body, StatementKind.Conditional):
            if span(last := chain.syntax) in waiting:
                waiting.remove(span(last))
                while last.elseClause and last.elseClause.clause.kind == last.kind:
                    last = last.elseClause.clause
                if not last.elseClause:
                    draft.before(last.statement, "begin")
                    draft.after(last, f"end else {_unknowns(draft, process, chain)}")


def hide_promises(draft: Draft) -> None:
    """With assertions on, Verilator would check `unique` and stop at the state before the reset."""
    choices = SyntaxKind.CaseStatement, SyntaxKind.ConditionalStatement
    for choice in draft.syntax(*choices) if draft.rtl.assertions else ():
        if word := choice.uniqueOrPriority.rawText:
            draft.replace(choice.uniqueOrPriority, f"\n`ifndef {MACRO}\n{word}\n`endif\n")


def _combinational(draft: Draft) -> list[Node]:
    found = draft.elaborated(SymbolKind.ProceduralBlock)
    return [
        each for each in found if each.syntax.kind in PROCESSES and is_combinational(each.syntax)
    ]


def _directives(case: Node) -> list[str]:
    specs = (spec for attribute in case.attributes for spec in listed(attribute.specs))
    found = [s.name.valueText for s in specs if not s.value or str(s.value.expr).strip() != "0"]
    tokens = [case.openParen, case.closeParen, *(item.getFirstToken() for item in case.items[:1])]
    return found + " ".join(piece.getRawText() for t in tokens for piece in t.trivia).split()


def _unknowns(draft: Draft, process: Node, choice: Node) -> str:
    return " ".join(["begin", *dict.fromkeys(_assignments(draft, process, choice)), "end"])


def _assignments(draft: Draft, process: Node, case: Node) -> Iterator[str]:
    earlier: dict[Node, list[str]] = {}
    for assignment in below(process.body, ExpressionKind.Assignment):
        for part in parts(assignment.left) if span(assignment)[0] < span(case)[0] else ():
            if not _in_other_arm(assignment.syntax, case.syntax):
                earlier.setdefault(bases(part)[0].symbol, []).append(_target(draft, part))
    start, end = span(case)
    for assignment in below(case, ExpressionKind.Assignment):
        for part in parts(assignment.left):
            name = bases(part)[0]
            target, before = _target(draft, part), earlier.get(name.symbol, [])
            overlaps = any(target.startswith(t) or t.startswith(target) for t in before)
            if not overlaps and not start <= name.symbol.location.offset < end:
                kind = part.type if target != f"\\{name.symbol.name} " else name.type
                unknown = "'{default: 'x}" if kind.isUnpackedArray else "'x"
                yield f"{target} {'<=' if assignment.isNonBlocking else '='} {unknown};"


def _target(draft: Draft, part: Node) -> str:
    """The whole variable, unless constants select a part of it."""
    name, *indices = below(part, *NAMES)
    whole = f"\\{name.symbol.name} "
    text = draft.source(part).strip()
    is_fixed = all(index.symbol.kind in _CONSTANTS for index in indices)
    if name.kind == ExpressionKind.HierarchicalValue or not text.startswith(name.symbol.name):
        return text
    return whole + text.removeprefix(name.symbol.name).strip() if is_fixed else whole


def _in_other_arm(earlier: Node, case: Node) -> bool:
    """Whether a choice lies above both, so that only one of them runs."""
    while earlier is not None and span(earlier)[1] < span(case)[1]:
        earlier = earlier.parent
    choices = (SyntaxKind.CaseStatement, SyntaxKind.ConditionalStatement)
    return earlier is not None and earlier.kind in choices
