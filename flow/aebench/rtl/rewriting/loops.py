"""`repeat` and `disable`, which Yosys lacks."""

from itertools import pairwise

from pyslang.syntax import SyntaxKind

from aebench.catalog.reading.draft import Draft, span
from aebench.catalog.reading.places import Node

_SUBROUTINES = (SyntaxKind.FunctionDeclaration, SyntaxKind.TaskDeclaration)
_LOOPS = (SyntaxKind.ForLoopStatement, SyntaxKind.ForeachLoopStatement, SyntaxKind.LoopStatement)


def replace_repeats(draft: Draft) -> None:
    for loop in draft.syntax(SyntaxKind.LoopStatement):
        if loop.repeatOrWhile.rawText == "repeat":
            draft.replace(loop.repeatOrWhile, "for (int repeat$left =")
            draft.after(loop.closeParen, "; repeat$left > 0; repeat$left--)")


def replace_disables(draft: Draft) -> None:
    """It sets a flag of its block, which ends the loops on the way and skips the statements."""
    flagged: dict[tuple[int, int], tuple[Node, str]] = {}
    ended: dict[tuple[int, int], tuple[Node, set[str]]] = {}
    skipped: dict[tuple[int, int], tuple[Node, set[str]]] = {}
    for jump in draft.syntax(SyntaxKind.DisableStatement):
        name, path = jump.name.getLastToken().valueText, [jump]
        while path[-1] is not None and _name(path[-1]) != name:
            path.append(path[-1].parent)
        if (scope := path[-1]) is None:
            continue  # Another process's block, which Yosys refuses with its line.
        if scope.kind in _SUBROUTINES:
            is_task = scope.kind == SyntaxKind.TaskDeclaration
            draft.replace(jump, "return;" if is_task else f"return \\{name} ;")
            continue
        flag = f"\\{name}$left "
        flagged[span(scope)] = scope, flag
        draft.replace(jump, f"{flag} = 1;")
        for inner, outer in pairwise(path):
            if outer.kind in _LOOPS:
                ended.setdefault(span(inner), (inner, set()))[1].add(flag)
            elif outer.kind == SyntaxKind.SequentialBlockStatement:
                for later in (item for item in outer.items if span(item) > span(inner)):
                    skipped.setdefault(span(later), (later, set()))[1].add(flag)
    for scope, flag in flagged.values():
        first = next(item for item in scope.items if item.kind.name.endswith("Statement"))
        draft.before(first, f"reg {flag}; {flag} = 0;")
    for statement, flags in skipped.values():
        draft.before(statement, f"if (!({' || '.join(sorted(flags))}))")
    for body, flags in sorted(ended.values(), key=lambda each: -span(each[0])[0]):
        draft.before(body, "begin")
        draft.after(body, f"if ({' || '.join(sorted(flags))}) break; end")


def _name(node: Node) -> str | None:
    if node.kind in _SUBROUTINES:
        return str(node.prototype.name.getLastToken().valueText)
    if node.kind == SyntaxKind.SequentialBlockStatement and (named := node.blockName or node.label):
        return str(named.name.valueText)
    return None
