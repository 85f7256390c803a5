"""Gives a process with an asynchronous reset the one form that Yosys reads in full."""

import re

from pyslang.parsing import TokenKind
from pyslang.syntax import SyntaxKind

from aebench.catalog.reading.draft import Draft, Edit, span
from aebench.catalog.reading.places import Node, below, enclosing
from aebench.errors import Message
from aebench.rtl.rewriting.processes import edges
from aebench.rtl.rewriting.temporaries import declare_for

_NAMES = (SyntaxKind.IdentifierName, SyntaxKind.IdentifierSelectName, SyntaxKind.ScopedName)
_ASSIGNMENTS = (SyntaxKind.AssignmentExpression, SyntaxKind.NonblockingAssignmentExpression)
_LOOPS = (SyntaxKind.LoopStatement, SyntaxKind.DoWhileStatement)


def join_resets(draft: Draft) -> None:
    """Yosys takes one asynchronous control, so several that give one value become their OR."""
    for process in draft.syntax(SyntaxKind.AlwaysBlock, SyntaxKind.AlwaysFFBlock):
        if len(events := edges(process)) < 3:
            continue
        body = process.statement.statement
        resets = [(event, uses) for event in events if (uses := _uses(body, event.expr))]
        tests = [enclosing(u, SyntaxKind.ConditionalStatement) for _, uses in resets for u in uses]
        values = {_bare(test.statement) if test else None for test in tests}
        if len(resets) != len(events) - 1 or None in values or len(values) > 1:
            continue
        (clock,) = (event for event in events if not _uses(body, event.expr))
        active, inactive = (
            [edit for event, uses in resets for edit in _levels(event, uses, is_active)]
            for is_active in (True, False)
        )
        on_reset = draft.source(body, active + _renamed_blocks(body, "any"))
        draft.replace(
            process.statement,
            f"@({draft.source(clock)} or posedge any$reset) if (any$reset) "
            f"begin {on_reset} end else begin {draft.source(body, inactive)} end",
        )
        either = " || ".join(_test(draft, event) for event, _ in resets)
        declare_for(draft, process, f"wire any$reset = {either};")


def _levels(event: Node, uses: list[Node], is_active: bool) -> list[Edit]:
    is_high = (event.edge.kind == TokenKind.PosEdgeKeyword) == is_active
    return [Edit(*span(use), f"1'b{int(is_high)}") for use in uses]


def _test(draft: Draft, event: Node) -> str:
    """Whether the reset is active."""
    return ("!" if event.edge.kind == TokenKind.NegEdgeKeyword else "") + draft.source(event.expr)


def plain_resets(draft: Draft) -> None:
    """That form is `if (reset) ... else ...`, whose second arm assigns all that its first does."""
    for process in draft.syntax(SyntaxKind.AlwaysBlock, SyntaxKind.AlwaysFFBlock):
        if len(events := edges(process)) != 2:
            continue
        body = process.statement.statement
        # Of the two edges, the clock is the one that the body does not look at.
        resets = [(event, uses) for event in events if (uses := _uses(body, event.expr))]
        if len(resets) != 1:
            continue
        ((event, uses),) = resets
        is_high = event.edge.kind == TokenKind.PosEdgeKeyword
        choice = _only_statement(body)
        if _is_plain(choice, _bare(event.expr), is_high):
            on_reset, otherwise = choice.statement, choice.elseClause.clause
            if not _targets(on_reset) <= _targets(otherwise) or _has_choice(otherwise):
                draft.before(otherwise, f"begin {_holding(draft, on_reset, [])}")
                draft.after(otherwise, "end")
            continue
        active, inactive = (_levels(event, uses, is_active) for is_active in (True, False))
        active += _without_unreset(draft, body, uses)
        draft.replace(
            body,
            f"if ({_test(draft, event)}) "
            f"begin {draft.source(body, active + _renamed_blocks(body, 'reset'))} end "
            f"else begin {_holding(draft, body, active)} {draft.source(body, inactive)} end",
        )


def _without_unreset(draft: Draft, body: Node, uses: list[Node]) -> list[Edit]:
    """A statement beside the test of the reset is for the clock's edge alone."""
    items = body.items if body.kind == SyntaxKind.SequentialBlockStatement else []
    statements = [item for item in items if item.kind.name.endswith("Statement")]
    beside = [
        statement
        for statement in statements
        if not any(span(statement)[0] <= span(use)[0] < span(statement)[1] for use in uses)
        and all(each.kind != SyntaxKind.AssignmentExpression for each in _assignments(statement))
    ]
    reset = {target for each in statements if each not in beside for target in _targets(each)}
    if unreset := sorted({target for each in beside for target in _targets(each)} - reset):
        draft.note(
            Message(
                f"{', '.join(unreset)} is assigned beside the test of an asynchronous reset, and "
                f"holds its value while that lasts ({draft.place(body)})"
            )
        )
    return [Edit(*span(statement), "") for statement in beside]


def _bare(node: Node) -> str:
    return re.sub(r"(?m)^`line .*|[\s()]", "", str(node))


def _uses(body: Node, signal: Node) -> list[Node]:
    text = _bare(signal)
    return [name for name in below(body, *_NAMES) if _bare(name) == text]


def _only_statement(node: Node) -> Node:
    while node.kind == SyntaxKind.SequentialBlockStatement:
        statements = [item for item in node.items if item.kind.name.endswith("Statement")]
        if len(statements) != 1:
            break
        node = statements[0]
    return node


def _is_plain(choice: Node, reset: str, is_high: bool) -> bool:
    if choice.kind != SyntaxKind.ConditionalStatement or choice.uniqueOrPriority.rawText:
        return False
    forms = (reset, f"{reset}==1'b1") if is_high else (f"!{reset}", f"~{reset}", f"{reset}==1'b0")
    return bool(choice.elseClause) and _bare(choice.predicate) in forms


def _assignments(node: Node) -> list[Node]:
    statements = below(node, SyntaxKind.ExpressionStatement)
    return [each.expr for each in statements if each.expr.kind in _ASSIGNMENTS]


def _targets(node: Node) -> set[str]:
    return {_bare(assignment.left) for assignment in _assignments(node)}


def _has_choice(node: Node) -> bool:
    """A parameter may decide it, and a loop may have other bounds."""
    return bool(below(node, SyntaxKind.ConditionalStatement, SyntaxKind.ForLoopStatement))


def _holding(draft: Draft, node: Node, edits: list[Edit]) -> str:
    """A copy in which each variable is assigned to itself."""
    holds = []
    for statement in below(node, SyntaxKind.ExpressionStatement):
        action = statement.expr
        if action.kind == SyntaxKind.NonblockingAssignmentExpression or (
            action.kind == SyntaxKind.AssignmentExpression and not enclosing(action, *_LOOPS)
        ):
            holds.append(Edit(*span(action.right), draft.source(action.left)))
        elif not enclosing(action, *_LOOPS):
            holds.append(Edit(*span(statement), "begin end"))
    return draft.source(node, [*holds, *edits, *_renamed_blocks(node, "hold")])


def _renamed_blocks(node: Node, suffix: str) -> list[Edit]:
    """No two blocks of a scope may have one name."""
    names = [
        clause.name for clause in below(node, SyntaxKind.NamedBlockClause, SyntaxKind.NamedLabel)
    ]
    names += [each.name.getLastToken() for each in below(node, SyntaxKind.DisableStatement)]
    return [Edit(*span(name), f"\\{name.valueText}${suffix} ") for name in names]
