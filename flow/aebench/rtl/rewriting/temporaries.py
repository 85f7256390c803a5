"""Variables that are no hardware: loop indices, scratch values and texts for debugging."""

from collections import Counter, defaultdict

from pyslang.ast import ExpressionKind, SymbolKind
from pyslang.syntax import SyntaxKind

from aebench.catalog.reading.draft import Draft, span
from aebench.catalog.reading.inert import PROCESSES
from aebench.catalog.reading.places import Node, below, enclosing, listed
from aebench.rtl.rewriting.usage import NAMES, Usage, bases, written_in

_NOT_BITS = (
    SyntaxKind.EventType,
    SyntaxKind.RealTimeType,
    SyntaxKind.RealType,
    SyntaxKind.ShortRealType,
    SyntaxKind.StringType,
)


def make_temporaries_private(draft: Draft) -> None:
    """If all that use a variable assign it first, each can have its own."""
    owners = [
        owner
        for owner in draft.elaborated(SymbolKind.ProceduralBlock, SymbolKind.Subroutine)
        if owner.syntax
    ]
    writers: dict[Node, list[Node]] = defaultdict(list)
    for owner in owners:
        for variable in dict.fromkeys(written_in(owner.body)):
            if is_outside(variable, owner):
                writers[variable].append(owner)
    shared = {
        variable.location.offset
        for variable, found in writers.items()
        if found[1:] or found[0].kind == SymbolKind.Subroutine
    }
    if not shared:
        return
    # Variables count by their declarations, since those are what all instances share.
    shared -= {variable.location.offset for variable in seen_outside(draft, owners)}
    for owner in owners:
        if any(name.symbol.location.offset in shared for name in below(owner.body, *NAMES)):
            shared -= {variable.location.offset for variable in Usage(owner).exposed}
    private: dict[tuple[int, int], tuple[Node, dict[str, None]]] = {}
    for variable, found in writers.items():
        for owner in found if variable.location.offset in shared else ():
            declarations = private.setdefault(span(owner.syntax), (owner.syntax, {}))[1]
            declarations[declaration(draft, variable, variable.name)] = None
    for syntax, declarations in private.values():
        declare_for(draft, syntax, " ".join(declarations))


def is_outside(variable: Node, owner: Node) -> bool:
    """Whether it is a plain variable that is declared around the process or the subroutine."""
    start, end = span(owner.syntax)
    is_plain = variable.kind == SymbolKind.Variable and variable.syntax is not None
    return is_plain and not start <= variable.location.offset < end


def seen_outside(draft: Draft, owners: list[Node]) -> set[Node]:
    """The variables that are ports, or that are named outside the bodies of `owners`."""
    names = draft.elaborated(*NAMES)
    for instance in draft.elaborated(SymbolKind.Instance):
        connected = (each.expression for each in instance.portConnections if each.expression)
        names += (name for expression in connected for name in below(expression, *NAMES))
    uses = Counter(name.symbol for name in names)
    uses.subtract(
        n.symbol for owner in owners for n in below(owner.body, ExpressionKind.NamedValue)
    )
    ports = draft.elaborated(SymbolKind.Port, SymbolKind.ModportPort)
    return {*(+uses), *filter(None, (port.internalSymbol for port in ports))}


def declaration(draft: Draft, variable: Node, name: str) -> str:
    """Of another variable of the same type."""
    parent = variable.syntax.parent
    kind = parent.type if hasattr(parent, "type") else parent.header.dataType
    dimensions = " ".join(map(draft.source, variable.syntax.dimensions))
    if not str(kind).strip():
        return f"var type(\\{variable.name} ) \\{name} ;"
    return f"var {draft.source(kind)} \\{name} {dimensions};"


def declare_for(draft: Draft, owner: Node, declarations: str) -> None:
    """In a scope that holds only this process or subroutine."""
    if owner.kind in (SyntaxKind.FunctionDeclaration, SyntaxKind.TaskDeclaration):
        draft.after(owner.semi, declarations)
    else:
        # Its name becomes a part of others, so it must not depend on the layout of the text.
        module = enclosing(owner, SyntaxKind.ModuleDeclaration, SyntaxKind.InterfaceDeclaration)
        number = sum(span(process) < span(owner) for process in below(module, *PROCESSES))
        draft.before(owner, f"case (1) default: begin : process${number} {declarations}")
        draft.after(owner, "end endcase")


def remove_debug_variables(draft: Draft) -> None:
    """Strings, reals and events that nothing reads, now that the messages are gone."""
    declared = [d for d in draft.syntax(SyntaxKind.DataDeclaration) if d.type.kind in _NOT_BITS]
    if not declared:
        return
    assignments = draft.elaborated(ExpressionKind.Assignment)
    idle = {
        declarator.name.location.offset for d in declared for declarator in listed(d.declarators)
    }
    writes = [
        (name.symbol.location.offset, statement)
        for each in assignments
        if each.syntax and (statement := enclosing(each.syntax, SyntaxKind.ExpressionStatement))
        for name in bases(each.left)
    ]
    spans: dict[int, list[tuple[int, int]]] = defaultdict(list)
    for variable, statement in writes:
        spans[variable].append(span(statement))
    for name in draft.elaborated(*NAMES):
        if (variable := name.symbol.location.offset) in idle:
            at = span(name)[0]
            idle -= set() if any(a <= at < b for a, b in spans[variable]) else {variable}
    for variable, statement in writes:
        if variable in idle:
            draft.replace(statement, "begin end")
    in_modules = (d for d in declared if not enclosing(d, SyntaxKind.PackageDeclaration))
    for member in in_modules:
        if all(each.name.location.offset in idle for each in listed(member.declarators)):
            draft.replace_member(member)
