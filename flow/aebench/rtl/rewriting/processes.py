"""The heads of processes, as synthesis reads them."""

from pyslang.ast import StatementKind, SymbolKind
from pyslang.parsing import TokenKind
from pyslang.syntax import SyntaxKind

from aebench.catalog.reading.draft import Draft, span
from aebench.catalog.reading.inert import PROCESSES
from aebench.catalog.reading.places import Node, below, enclosing, listed
from aebench.errors import DesignError, Message
from aebench.rtl.rewriting.usage import NAMES, Usage

_WAITS = (
    SyntaxKind.EventControl,
    SyntaxKind.EventControlWithExpression,
    SyntaxKind.WaitStatement,
)
_SIGNALS = (SymbolKind.Net, SymbolKind.Variable)


def lift_event_controls(draft: Draft) -> None:
    """`always begin @(posedge clk); ... end` waits at its head. No other wait is hardware."""
    for control in draft.syntax(*_WAITS):
        process, statement = enclosing(control, *PROCESSES), control.parent
        if process is not None and span(process.statement) == span(statement):
            continue
        body: Node = process.statement if process is not None else None
        is_block = body is not None and body.kind == SyntaxKind.SequentialBlockStatement
        if (
            not is_block
            or span(body.items[0]) != span(statement)
            or "Event" not in control.kind.name
        ):
            raise DesignError(
                f"the RTL waits in the middle of a process ({draft.place(control)})\n"
                "Write a state machine, with one event control at the head of its block."
            )
        draft.before(body, draft.source(control))
        draft.replace(control, "")


def plain_processes(draft: Draft) -> None:
    # Yosys refuses an always_latch in which some variable is no latch.
    for process in draft.syntax(SyntaxKind.AlwaysLatchBlock):
        draft.replace(process.keyword, "always @*")
    for process in draft.syntax(SyntaxKind.InitialBlock):
        for assignment in below(process, SyntaxKind.NonblockingAssignmentExpression):
            draft.replace(assignment.operatorToken, "=")
    for process in draft.syntax(*PROCESSES):
        if is_combinational(process):
            _assign_at_once(draft, process, below(process, SyntaxKind.AssignmentExpression))
        elif process.kind != SyntaxKind.InitialBlock:
            loops = below(process, SyntaxKind.ForLoopStatement)
            heads = (head for loop in loops for head in listed(loop.initializers))
            counters = [head for head in heads if head.kind == SyntaxKind.AssignmentExpression]
            _assign_at_once(draft, process, counters)
        for event in edges(process):
            _uninvert(draft, event)
        if len(found := edges(process)) == 1 and (guard := found[0].iffClause):
            draft.replace(guard, "")
            draft.before(process.statement.statement, f"if ({draft.source(guard.expr)})")
    for process in draft.elaborated(SymbolKind.ProceduralBlock):
        if process.syntax.kind == SyntaxKind.AlwaysBlock and is_combinational(process.syntax):
            _sense_all(draft, process)


def _assign_at_once(draft: Draft, process: Node, at_once: list[Node]) -> None:
    """Yosys refuses a variable that gets both kinds of assignment."""
    names = {assignment.left.getFirstToken().valueText for assignment in at_once}
    for assignment in below(process, SyntaxKind.NonblockingAssignmentExpression):
        if (name := assignment.left.getFirstToken().valueText) in names:
            draft.replace(assignment.operatorToken, "=")
            draft.note(mixed_assignments(name, draft.place(process)))


def mixed_assignments(name: str, place: str) -> Message:
    return Message(
        f"{name} is assigned with both = and <=, and takes the last value in the order of the "
        f"text ({place})"
    )


def _uninvert(draft: Draft, event: Node) -> None:
    """`posedge !rst_n` is `negedge rst_n`."""
    signal = event.expr
    while signal.kind == SyntaxKind.ParenthesizedExpression:
        signal = signal.expression
    if signal.kind in (SyntaxKind.UnaryBitwiseNotExpression, SyntaxKind.UnaryLogicalNotExpression):
        draft.replace(event.edge, "negedge" if event.edge.rawText == "posedge" else "posedge")
        draft.replace(event.expr, draft.source(signal.operand))


def edges(process: Node) -> list[Node]:
    """The events of a process's syntax that are edges."""
    if process.statement.kind != SyntaxKind.TimingControlStatement:
        return []
    events = below(process.statement.timingControl, SyntaxKind.SignalEventExpression)
    return [
        e for e in events if e.edge.kind in (TokenKind.PosEdgeKeyword, TokenKind.NegEdgeKeyword)
    ]


def is_combinational(process: Node) -> bool:
    if process.kind in (SyntaxKind.AlwaysCombBlock, SyntaxKind.AlwaysLatchBlock):
        return True
    is_timed = process.statement.kind == SyntaxKind.TimingControlStatement
    if process.kind != SyntaxKind.AlwaysBlock or not is_timed:
        return False
    control = process.statement.timingControl
    events = below(control, SyntaxKind.SignalEventExpression)
    return "Event" in control.kind.name and not any(event.edge.rawText for event in events)


def _sense_all(draft: Draft, process: Node) -> None:
    """Logic follows all its inputs, whichever of them the sensitivity list names."""
    if process.body.kind != StatementKind.Timed:
        return
    control = process.syntax.statement.timingControl
    names = below(process.body.stmt, *NAMES)
    if control.kind == SyntaxKind.ImplicitEventControl and not names:
        return
    usage = Usage(process)
    inputs = [s for s in usage.read if s.kind in _SIGNALS and s not in usage.written]
    if not inputs:
        # It would wait for ever.
        draft.replace(process.syntax.keyword, "always_comb")
        draft.replace(control, "")
    elif control.kind != SyntaxKind.ImplicitEventControl:
        draft.replace(control, "@*")
        sensed = {name.symbol for name in below(process.body.timing, *NAMES)}
        if missing := [s.name for s in inputs if s not in sensed and not _is_local(s, process)]:
            draft.note(
                Message(
                    f"a sensitivity list lacks {', '.join(missing)}, and is completed as in "
                    f"synthesis ({draft.place(control)})"
                )
            )


def _is_local(symbol: Node, process: Node) -> bool:
    whole = process.syntax.sourceRange
    return bool(whole.start.offset <= symbol.location.offset < whole.end.offset)
