"""What the hierarchy leaves out: generate branches, modules and connections."""

from pyslang.ast import ArgumentDirection, SymbolKind
from pyslang.syntax import SyntaxKind

from aebench.catalog.reading.draft import Draft, span
from aebench.catalog.reading.places import Node, listed
from aebench.errors import Message


def remove_unelaborated(draft: Draft) -> None:
    """It may name modules that are missing, or hold faults."""
    blocks = [block for block in draft.elaborated(SymbolKind.GenerateBlock) if block.syntax]
    live = {span(block.syntax) for block in blocks if not block.isUninstantiated}
    for block in blocks:
        if span(block.syntax) not in live:
            draft.replace(block.syntax, "begin end")
    used = {instance.definition.name for instance in draft.elaborated(SymbolKind.Instance)}
    for module in draft.syntax(SyntaxKind.ModuleDeclaration):
        if module.header.name.valueText not in used:
            draft.replace(module, "")


def tie_open_inputs(draft: Draft) -> None:
    """To 0, as synthesis tools do. A simulator would give them any value."""
    done = set()
    for instance in draft.elaborated(SymbolKind.Instance):
        if instance.syntax is None or instance.syntax.kind != SyntaxKind.HierarchicalInstance:
            continue
        if span(instance.syntax) in done:
            continue
        done.add(span(instance.syntax))
        written = listed(instance.syntax.connections)
        by_name = any(each.kind != SyntaxKind.OrderedPortConnection for each in written)
        by_name &= not any(each.kind == SyntaxKind.EmptyPortConnection for each in written)
        named = {c.name.valueText: c for c in written if c.kind == SyntaxKind.NamedPortConnection}
        ports = list(instance.body.portList)
        opened = [at for at, port in enumerate(ports) if _is_open_input(instance, port)]
        if opened:
            names = ", ".join(ports[at].name for at in opened)
            place = draft.place(instance.syntax)
            draft.note(Message(f"inputs without a connection are tied to 0: {names} ({place})"))
        more = []
        for at in opened:
            zero = "'{default: '0}" if ports[at].type.isUnpackedArray else "'0"
            if ports[at].name in named:
                draft.before(named[ports[at].name].closeParen, zero)
            elif by_name or not written:
                more.append(f".\\{ports[at].name} ({zero})")
            elif at < len(written):
                draft.before(written[at], zero)
        if opened and written and not by_name and opened[-1] >= len(written):
            rest = ("'0" if at in opened else "" for at in range(len(written), len(ports)))
            more += rest
        if more:
            draft.before(instance.syntax.closeParen, ", " * bool(written) + ", ".join(more))


def _is_open_input(instance: Node, port: Node) -> bool:
    if port.kind != SymbolKind.Port or port.direction != ArgumentDirection.In:
        return False
    connection = instance.getPortConnection(port)
    return connection is None or connection.expression is None
