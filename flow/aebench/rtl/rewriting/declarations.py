"""Declarations of ports and nets that Yosys or Verilator reads otherwise than other tools do."""

from collections.abc import Iterator

from pyslang.syntax import SyntaxKind

from aebench.catalog.reading.draft import Draft
from aebench.catalog.reading.places import Node, listed
from aebench.errors import DesignError

_DECLARATIONS = (SyntaxKind.DataDeclaration, SyntaxKind.NetDeclaration)


def merge_port_declarations(draft: Draft) -> None:
    """`module m (output y); reg y;` becomes `module m (output reg y);`."""
    for module in draft.syntax(SyntaxKind.ModuleDeclaration):
        if not module.header.ports or module.header.ports.kind != SyntaxKind.AnsiPortList:
            continue
        ports = dict(_ansi_ports(module))
        again = {
            declarator.name.valueText: member
            for member in module.members
            if member.kind in _DECLARATIONS
            for declarator in listed(member.declarators)
            if declarator.name.valueText in ports
        }
        for name, (port, header) in ports.items() if again else ():
            draft.replace(port, f"{_header(draft, header, again.get(name))} {_name(draft, port)}")
        for member in again.values():
            draft.replace(member, " ".join(_remains(draft, member, set(ports))))


def _ansi_ports(module: Node) -> Iterator[tuple[str, tuple[Node, Node]]]:
    """Each with the header that it has or inherits."""
    header = None
    for port in listed(module.header.ports.ports):
        if port.kind == SyntaxKind.ImplicitAnsiPort:
            header = port.header if str(port.header).strip() else header
            if header is not None:
                yield port.declarator.name.valueText, (port, header)


def _name(draft: Draft, port: Node) -> str:
    return draft.source(port.declarator)


def _header(draft: Draft, header: Node, again: Node) -> str:
    if again is None or header.kind == SyntaxKind.InterfacePortHeader:
        return draft.source(header)
    kind = (
        again.type if _is_sized(again.type) or not _is_sized(header.dataType) else header.dataType
    )
    text = draft.source(kind) if str(kind).strip() else ""
    if "signed" in str(header.dataType).split() and "signed" not in text.split():
        text = text.replace("[", " signed [", 1)
    direction = header.direction.rawText
    is_variable = again.kind == SyntaxKind.DataDeclaration and direction == "output"
    return f"{direction} {'var' if is_variable else ''} {text}"


def _is_sized(kind: Node) -> bool:
    plain = (SyntaxKind.ImplicitType, SyntaxKind.RegType, SyntaxKind.LogicType)
    return kind.kind not in plain or bool(len(kind.dimensions))


def _remains(draft: Draft, member: Node, ports: set[str]) -> Iterator[str]:
    is_net = member.kind == SyntaxKind.NetDeclaration
    kind = draft.source(member.type) if str(member.type).strip() else ""
    for declarator in listed(member.declarators):
        if declarator.name.valueText not in ports:
            yield f"{member.netType.rawText if is_net else ''} {kind} {draft.source(declarator)};"
        elif declarator.initializer:
            yield f"{'assign' if is_net else 'initial'} {draft.source(declarator)};"


def plain_nets(draft: Draft) -> None:
    """Yosys knows no supplies, and no nets that pull or hold their value."""
    for member in draft.syntax(SyntaxKind.NetDeclaration):
        kind = member.netType.rawText
        if kind in ("tri1", "trireg"):
            raise DesignError(
                f"the RTL has a {kind} net ({draft.place(member)})\n"
                "No standard cell pulls or holds a net. Make it a wire that is always driven."
            )
        if kind in ("supply0", "supply1", "tri0"):
            draft.replace(member.netType, "wire")
        for declarator in listed(member.declarators) if kind.startswith("supply") else ():
            draft.after(declarator, f"= '{kind[-1]}")
