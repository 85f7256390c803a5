"""Functions and tasks, as logic of which each call has its own copy."""

from pyslang.ast import ArgumentDirection, ExpressionKind, SymbolKind
from pyslang.parsing import TokenKind
from pyslang.syntax import SyntaxKind

from aebench.catalog.reading.draft import Draft, span
from aebench.catalog.reading.places import Node, below, listed
from aebench.errors import Message
from aebench.rtl.rewriting.usage import Usage, callees


def make_subroutines_automatic(draft: Draft) -> None:
    """Each call is logic of its own. Static variables would be wires that all calls share."""
    changed = set()
    for subroutine in draft.syntax(SyntaxKind.FunctionDeclaration, SyntaxKind.TaskDeclaration):
        lifetime = subroutine.prototype.lifetime
        if lifetime.kind == TokenKind.AutomaticKeyword or _defers_own_variable(subroutine):
            continue
        changed.add(span(subroutine))
        if lifetime.kind == TokenKind.StaticKeyword:
            draft.replace(lifetime, "automatic")
        else:
            draft.after(subroutine.prototype.keyword, "automatic")
    for subroutine in draft.elaborated(SymbolKind.Subroutine) if changed else ():
        if subroutine.syntax and span(subroutine.syntax) in changed:
            for variable in _remembered(subroutine):
                draft.note(
                    Message(
                        f"{subroutine.name} reads {variable.name} before it assigns it, and "
                        f"keeps no value from call to call ({draft.place(variable.syntax)})"
                    )
                )


def _defers_own_variable(subroutine: Node) -> bool:
    """An automatic variable cannot take a non-blocking assignment."""
    own = {declarator.name.valueText for declarator in below(subroutine, SyntaxKind.Declarator)}
    deferred = below(subroutine, SyntaxKind.NonblockingAssignmentExpression)
    return any(each.left.getFirstToken().valueText in own for each in deferred)


def _remembered(subroutine: Node) -> list[Node]:
    usage, (start, end) = Usage(subroutine), span(subroutine.syntax)
    return [
        variable
        for variable in usage.read_unwritten
        if variable.kind == SymbolKind.Variable and variable.syntax and variable in usage.written
        if start < variable.location.offset < end and variable.lifetime.name == "Static"
    ]


def split_inout_arguments(draft: Draft) -> None:
    """Yosys has none. Each becomes an output that starts with the value of a further input."""
    if "inout" not in draft.text:
        return
    calls = draft.elaborated(ExpressionKind.Call)
    reached = {span(each.syntax): each for call in calls for each in callees(call)}
    calls += (call for each in reached.values() for call in below(each.body, ExpressionKind.Call))
    for call in {span(call): call for call in calls if not call.isSystemCall}.values():
        pairs = zip(call.subroutine.arguments, call.arguments, strict=False)
        for formal, actual in pairs:
            if formal.direction == ArgumentDirection.InOut:
                given = f", .\\{formal.name}$in ({draft.source(actual.left)})"
                draft.before(call.syntax.getLastToken(), given)
    for subroutine in reached.values():
        names = [a.name for a in subroutine.arguments if a.direction == ArgumentDirection.InOut]
        if names:
            _split(draft, subroutine.syntax, names)


def _split(draft: Draft, subroutine: Node, names: list[str]) -> None:
    inputs = [f"input var type(\\{name} ) \\{name}$in " for name in names]
    if ports := subroutine.prototype.portList:
        directions = [port.direction for port in listed(ports.ports)]
        draft.before(ports.closeParen, ", ".join(["", *inputs]))
    else:
        declared = below(subroutine, SyntaxKind.PortDeclaration)
        directions = [port.header.direction for port in declared]
        draft.after(declared[-1], ";".join([*inputs, ""]))
    for direction in (each for each in directions if each.rawText == "inout"):
        draft.replace(direction, "output")
    statements = [item for item in subroutine.items if item.kind.name.endswith("Statement")]
    loads = " ".join(f"\\{name} = \\{name}$in ;" for name in names)
    draft.before(statements[0] if statements else subroutine.end, loads)
