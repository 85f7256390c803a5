"""Blocking assignments to registers. In a simulator, their readers race with them."""

from collections import Counter

from pyslang.ast import ExpressionKind, StatementKind, SymbolKind

from aebench.catalog.reading.draft import Draft, Edit, span
from aebench.catalog.reading.inert import PROCESSES
from aebench.catalog.reading.places import Node, below
from aebench.rtl.rewriting.processes import edges, mixed_assignments
from aebench.rtl.rewriting.temporaries import declaration, declare_for, is_outside, seen_outside
from aebench.rtl.rewriting.usage import bases, parts, written_in


def remove_races(draft: Draft) -> None:
    """The process works on a copy, and the register follows by a non-blocking assignment."""
    processes = [
        p for p in draft.elaborated(SymbolKind.ProceduralBlock) if p.syntax.kind in PROCESSES
    ]
    clocked = [(p, found) for p in processes if edges(p.syntax) and (found := _blocking(p))]
    if not clocked:
        return
    seen = seen_outside(draft, [process for process, _ in clocked])
    seen |= {
        variable
        for variable, users in Counter(v for p, _ in clocked for v in _named(p.body)).items()
        if users > 1
    }
    # A subroutine would not see the copy.
    in_subroutines = {
        v for each in draft.elaborated(SymbolKind.Subroutine) for v in _named(each.body)
    }
    chosen: dict[tuple[int, int], tuple[Node, dict[int, Node]]] = {}
    for process, variables in clocked:
        assignments = below(process.body, ExpressionKind.Assignment)
        deferred = {n.symbol for a in assignments if a.isNonBlocking for n in bases(a.left)}
        for variable in variables:
            if variable not in in_subroutines and (variable in seen or variable in deferred):
                copies = chosen.setdefault(span(process.syntax), (process, {}))[1]
                copies[variable.location.offset] = variable
                if variable in deferred:
                    draft.note(mixed_assignments(variable.name, draft.place(process.syntax)))
    for process, copies in chosen.values():
        _work_on_copies(draft, process, copies)


def _named(node: Node) -> set[Node]:
    return {name.symbol for name in below(node, ExpressionKind.NamedValue)}


def _statements(process: Node) -> list[tuple[Node, Node]]:
    """Those that are blocking assignments, each with its target."""
    found = []
    for statement in below(process.body, StatementKind.ExpressionStatement):
        action = statement.expr
        if action.kind == ExpressionKind.Assignment and not action.isNonBlocking:
            found.append((statement, action.left))
        elif action.kind == ExpressionKind.UnaryOp:
            found.append((statement, action.operand))
    return found


def _blocking(process: Node) -> list[Node]:
    """The variables around the process that only its plain statements assign, some with =."""
    plain = Counter(name.symbol for _, target in _statements(process) for name in bases(target))
    others = Counter(written_in(process.body)) - plain
    assignments = below(process.body, ExpressionKind.Assignment)
    others -= Counter(n.symbol for a in assignments if a.isNonBlocking for n in bases(a.left))
    local = _named(process.body)
    return [v for v in plain if v in local and is_outside(v, process) and v not in others]


def _work_on_copies(draft: Draft, process: Node, variables: dict[int, Node]) -> None:
    body = process.body.stmt
    assignments = below(body, ExpressionKind.Assignment)
    deferred = {span(n) for a in assignments if a.isNonBlocking for n in bases(a.left)}
    renamed = [
        Edit(start := span(name)[0], start + _length(draft, name), f"\\{name.symbol.name}$now ")
        for name in below(body, ExpressionKind.NamedValue)
        if name.symbol.location.offset in variables and span(name) not in deferred
    ]
    edits = list(renamed)
    for statement, target in _statements(process):
        follows = [
            f"{draft.source(part, (e for e in renamed if e.start != span(part)[0]))} "
            f"<= {draft.source(part, renamed)};"
            for part in parts(target)
            if bases(part)[0].symbol.location.offset in variables
        ]
        if follows:
            text = f"begin {draft.source(statement, renamed)} {' '.join(follows)} end"
            edits.append(Edit(*span(statement), text))
    names = [variable.name for variable in variables.values()]
    loads = " ".join(f"\\{name}$now = \\{name} ;" for name in names)
    syntax = process.syntax.statement.statement
    copies = (declaration(draft, v, f"{v.name}$now") for v in variables.values())
    draft.replace(syntax, f"begin {loads} {draft.source(syntax, edits)} end")
    declare_for(draft, process.syntax, " ".join(copies))


def _length(draft: Draft, name: Node) -> int:
    """Of the name alone, with its backslash if it has one."""
    return len(name.symbol.name) + draft.source(name).lstrip().startswith("\\")
