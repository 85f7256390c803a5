"""Outlines Verilog and SystemVerilog with slang's parser."""

import re
from collections.abc import Iterator
from itertools import pairwise, takewhile
from typing import Any

from pyslang import SourceManager
from pyslang.parsing import TokenKind
from pyslang.syntax import SyntaxKind, SyntaxTree

from aebench.catalog.lexing import Word, file_reads, words
from aebench.catalog.outline import Outline, Unit

# One of slang's several hundred classes of syntax.
Node = Any

_WITH_OPERAND = ("`ifdef", "`ifndef", "`elsif", "`include", "`undef")
_LEFT_OUT = (*_WITH_OPERAND, "`else", "`endif")
_DIRECTIVES = {word[1:] for word in _LEFT_OUT} | {
    *("define", "undefineall", "timescale", "default_nettype", "resetall", "line", "pragma"),
    *("celldefine", "endcelldefine", "begin_keywords", "end_keywords", "__FILE__", "__LINE__"),
    *("unconnected_drive", "nounconnected_drive", "SYNTHESIS"),
}
_PACKAGES = (SyntaxKind.PackageDeclaration, SyntaxKind.InterfaceDeclaration)


def outline_verilog(text: str) -> Outline:
    # Only directives need the tokens, which are slow to get, and netlists have none of those.
    lexed = list(words(text)) if "`" in text.replace("`timescale", "") else []
    macros = list(_macros(lexed))
    used = {word.text[1:] for word in lexed if word.kind == TokenKind.Directive}
    foreign = used - {macro.name for macro in macros}
    tested = {name.text for word, name in pairwise(lexed) if word.text in _WITH_OPERAND}
    plain = _with_all_branches(text, lexed)
    new, old = _Parse(plain, foreign), _Parse(f'`begin_keywords "1364-2005" {plain}', foreign)
    # Verilog-2005 may have names such as `do`. It reads `logic x;` too, with `logic` as a name.
    is_new = new.errors <= old.errors and new.names() < old.names()
    root = (new if new.errors <= old.errors else old).tree.root
    return Outline(
        units=(*macros, *_units(root, frozenset(used))),
        constants=dict(reversed(list(_constants(root)))),
        foreign_macros=frozenset(foreign - tested - _DIRECTIVES),
        includes=tuple(read.name for read in file_reads(lexed) if read.name),
        falling_edges=frozenset(
            event.expr.getFirstToken().valueText
            for event in _below(root, SyntaxKind.SignalEventExpression)
            if event.edge and event.edge.kind == TokenKind.NegEdgeKeyword
        ),
        is_systemverilog=is_new,
    )


def compiled_module(text: str, name: str) -> Unit | None:
    """The module as it stands once the conditions in `text`, a whole design, are obeyed."""
    plain = re.sub(r'`include\s*"[^"\n]*"', "", text)
    parses = _Parse(plain, set()), _Parse(f'`begin_keywords "1364-2005" {plain}', set())
    root = min(parses, key=lambda parse: parse.errors).tree.root
    return next((unit for unit in _units(root, frozenset()) if unit.name == name), None)


class _Parse:
    def __init__(self, text: str, foreign_macros: set[str]) -> None:
        # A macro from another file stands for its own name, which fits most places.
        defines = "".join(f"`define {name} {name}\n" for name in sorted(foreign_macros))
        self._manager = SourceManager()
        self.tree = SyntaxTree.fromBuffer(self._manager.assignText(defines + text), self._manager)
        self.errors = sum(fault.isError() for fault in self.tree.diagnostics)

    def names(self) -> int:
        return len(_below(self.tree.root, TokenKind.Identifier))


def _with_all_branches(text: str, lexed: list[Word]) -> str:
    """Without conditions, since other files' macros decide them, and without includes."""
    data = bytearray(text.encode())
    for index, word in enumerate(lexed):
        if word.text in _LEFT_OUT:
            end = lexed[index + (word.text in _WITH_OPERAND)].end
            data[word.start : end] = b" " * (end - word.start)
    return data.decode()


def _macros(lexed: list[Word]) -> Iterator[Unit]:
    for index, word in enumerate(lexed):
        if word.text == "`define":
            rest = (lexed[i] for i in range(index + 2, len(lexed)))
            body = takewhile(lambda word: not word.opens_line, rest)
            needs = frozenset(w.text[1:] for w in body if w.kind == TokenKind.Directive)
            yield Unit("macro", lexed[index + 1].text, needs=needs)


def _units(root: Node, macros: frozenset[str]) -> Iterator[Unit]:
    kinds = (SyntaxKind.ModuleDeclaration, *_PACKAGES)
    shared = macros.union(*(_needs(member) for member in root.members if member.kind not in kinds))
    for unit in _below(root, *kinds):
        name, needs = unit.header.name.valueText, shared | _needs(unit)
        if unit.kind in _PACKAGES:
            yield Unit("package", name, needs=needs)
        else:
            yield Unit("module", name, _ports(unit.header), needs, _outputs(unit))


def _ports(header: Node) -> tuple[str, ...]:
    kinds = (
        SyntaxKind.Declarator,
        SyntaxKind.PortReference,
        SyntaxKind.ExplicitAnsiPort,
        SyntaxKind.ExplicitNonAnsiPort,
    )
    ports = _below(header.ports, *kinds) if header.ports else []
    return tuple(dict.fromkeys(filter(None, (port.name.valueText for port in ports))))


def _outputs(module: Node) -> frozenset[str]:
    """A port without a direction has that of the port before it."""
    found, direction = set(), TokenKind.InputKeyword
    ansi = _below(module.header, SyntaxKind.ImplicitAnsiPort)
    for port in (*ansi, *(m for m in module.members if m.kind == SyntaxKind.PortDeclaration)):
        if stated := getattr(port.header, "direction", None):
            direction = stated.kind
        if direction != TokenKind.InputKeyword:
            found |= {item.name.valueText for item in _below(port, SyntaxKind.Declarator)}
    return frozenset(found)


def _needs(node: Node) -> frozenset[str]:
    """Modules, packages and interfaces. A port's type may be an interface."""
    tokens = [
        *(instance.type for instance in _below(node, SyntaxKind.HierarchyInstantiation)),
        *(item.package for item in _below(node, SyntaxKind.PackageImportItem)),
        *(port.nameOrKeyword for port in _below(node, SyntaxKind.InterfacePortHeader)),
        *(named.name.getFirstToken() for named in _below(node, SyntaxKind.NamedType)),
        *(
            name.left.getFirstToken()
            for name in _below(node, SyntaxKind.ScopedName)
            if name.separator.kind == TokenKind.DoubleColon
        ),
    ]
    return frozenset(token.valueText for token in tokens)


def _constants(root: Node) -> Iterator[tuple[str, str]]:
    for declaration in _below(root, SyntaxKind.ParameterDeclaration):
        for item in _below(declaration, SyntaxKind.Declarator):
            if item.initializer:
                value = item.initializer.expr
                # A node prints with the comments before it.
                before = "".join(trivia.getRawText() for trivia in value.getFirstToken().trivia)
                yield item.name.valueText.lower(), str(value).removeprefix(before).strip().lower()


def _below(node: Node, *kinds: SyntaxKind | TokenKind) -> list[Node]:
    found: list[Node] = []
    node.visit(lookup_table=dict.fromkeys(kinds, found.append))
    return found
