"""Marks each cell with the module that it was written in, which flattening would lose.

A source line does not tell that, since a package's function belongs to its caller. But as the front
end leaves a design, each cell still leads to a signal that its own instance assigns.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from pyslang.ast import ArgumentDirection, SymbolKind
from pyslang.syntax import SyntaxKind

from aebench.catalog.reading.draft import Draft
from aebench.catalog.reading.places import Node
from aebench.engine.workspace import Workspace
from aebench.rtl.mending.circuit import OWNER, Circuit

_MODULE = re.compile(r"^module \\(\S+)\n.*?^end$", re.MULTILINE | re.DOTALL)
_CELL = re.compile(r'(?m)^(?:  attribute \\src "(.*)"\n)?  cell (\S+) (\S+)\n((?:    .*\n)*)')
_CONNECTION = re.compile(r"(?m)^  connect (\{.*?\}|\S+(?: \[\S+\])?) (.*)")
_WIRE = re.compile(r"(?<!\S)[$\\]\S+")

Owners = Mapping[str, Mapping[str, str]]  # By the names of a module and a cell in the RTLIL.


@dataclass(frozen=True)
class _Instance:
    module: str | None  # None for an interface.
    parent: str | None
    inputs: frozenset[str]


def mark_owners(work: Workspace, draft: Draft, raw: str, file: str, flat: Circuit) -> None:
    """Marks the RTLIL `file`, and `flat`. The file `raw` is what the front end made of `draft`."""
    scopes, modules = _Scopes(draft), _MODULE.finditer(work.read(raw))
    owners = {found[1]: _owners_in(found[0], found[1], scopes) for found in modules}
    if raw != file:
        (work.folder / raw).unlink()
    work.write(file, _with_owners(work.read(file), owners))
    for name, owner in owners[flat.top].items():
        if name in flat.cells:
            flat.cells[name]["attributes"][OWNER] = owner


def _with_owners(rtlil: str, owners: Owners) -> str:
    def marked(module: re.Match[str]) -> str:
        known = owners.get(module[1], {})

        def mark(cell: re.Match[str]) -> str:
            name = known.get(cell[1], "").replace("\\", "\\\\").replace('"', '\\"')
            return f'  attribute \\{OWNER} "{name}"\n' * bool(name) + cell[0]

        return re.sub(r"(?m)^  cell \S+ (\S+)$", mark, module[0])

    return _MODULE.sub(marked, rtlil)


class _Scopes:
    def __init__(self, draft: Draft) -> None:
        self._instances = {
            path: instance
            for top in draft.root.topInstances
            for path, instance in _instances(top, None)
        }
        self._lines = [
            (draft.place(module.header), draft.place(module.endmodule), module.header.name)
            for module in draft.syntax(SyntaxKind.ModuleDeclaration)
        ]

    def assigning(self, signal: str) -> str | None:
        """The module that assigns the signal with this path. Any may assign an interface's."""
        path = signal
        while path := path.rpartition(".")[0]:
            if instance := self._instances.get(path):
                is_input = signal[len(path) + 1 :] in instance.inputs
                return instance.parent if is_input else instance.module
        return None

    def at(self, source: str) -> str | None:
        """The module that holds this place of Yosys's."""
        if place := re.match(r"(.+?):(\d+)", source):
            for first, last, name in self._lines:
                (file, _, start), (_, _, end) = first.rpartition(":"), last.rpartition(":")
                if file == place[1] and int(start) <= int(place[2]) <= int(end):
                    return str(name.valueText)
        return None


def _instances(symbol: Node, parent: str | None) -> Iterator[tuple[str, _Instance]]:
    if symbol.kind == SymbolKind.Instance:
        module = symbol.definition.name if symbol.isModule else None
        ports = (port for port in symbol.body.portList if port.kind == SymbolKind.Port)
        inputs = frozenset(port.name for port in ports if port.direction == ArgumentDirection.In)
        yield _unescaped(symbol.hierarchicalPath), _Instance(module, parent, inputs)
        for member in symbol.body:
            yield from _instances(member, module or parent)
    elif symbol.kind in (SymbolKind.InstanceArray, SymbolKind.GenerateBlockArray) or (
        symbol.kind == SymbolKind.GenerateBlock and not symbol.isUninstantiated
    ):
        for member in symbol:
            yield from _instances(member, parent)


def _unescaped(path: str) -> str:
    return path.replace("\\", "").replace(" ", "")


def _owners_in(rtlil: str, name: str, scopes: _Scopes) -> dict[str, str]:
    """Walks back from each of the designer's signals, through the front end's own wires."""
    # Where the front end keeps the hierarchy, it names a module `module$path`.
    module, _, path = name.partition("$")
    makers: dict[str, list[tuple[str | None, list[str]]]] = {}  # By wire: cells, and their inputs.
    sources = {}
    for source, kind, cell, body in _CELL.findall(rtlil):
        if not kind.startswith("$"):
            continue
        sources[cell] = source
        written = "(?:Y|Q|DATA)" if kind.startswith("$memrd") else "(?:Y|Q)"
        outputs = _WIRE.findall(" ".join(re.findall(rf"connect \\{written} (.*)", body)))
        if kind.startswith("$memwr"):
            outputs = [memory.replace("\\\\", "\\") for memory in re.findall(r'MEMID "(.*)"', body)]
        inputs = _WIRE.findall(" ".join(re.findall(rf"connect \\(?!{written} )\S+ (.*)", body)))
        for wire in outputs:
            makers.setdefault(wire, []).append((cell, inputs))
    for left, right in _CONNECTION.findall(rtlil):
        for wire in _WIRE.findall(left):
            makers.setdefault(wire, []).append((None, _WIRE.findall(right)))

    owners: dict[str, str] = {}
    for signal in [wire for wire in makers if wire.startswith("\\")]:
        owner = scopes.assigning(_unescaped(f"{path or module}.{signal}"))
        waiting = [(signal, owner)]
        while waiting:
            wire, owner = waiting.pop()
            for cell, inputs in makers.pop(wire, ()):
                found = owner or (scopes.at(sources[cell]) if cell else None)
                if cell and found:
                    owners.setdefault(cell, found)
                waiting += [(each, found) for each in inputs if each.startswith("$")]
    return {cell: owners.get(cell) or scopes.at(sources[cell]) or module for cell in sources}
