"""A design's Verilog as one text that can be edited, with its syntax tree and its elaboration."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from pyslang import Bag, SourceLocation
from pyslang.ast import (
    Compilation,
    CompilationFlags,
    CompilationOptions,
    SymbolKind,
    VisitAction,
)
from pyslang.parsing import Token
from pyslang.syntax import SyntaxKind, SyntaxTree

from aebench.catalog.reading.places import ROOT, Node, Places, below, line_directive
from aebench.catalog.rtl import Rtl
from aebench.errors import Message

MAX_CONSTANT_STEPS = 10_000_000
MAX_GENERATE_STEPS = 2**17

# What other tools allow, as slang's flags and as its options.
LENIENCIES = {
    CompilationFlags.AllowUseBeforeDeclare: "--allow-use-before-declare",
    CompilationFlags.AllowUnnamedGenerate: "--allow-genblk-reference",
    CompilationFlags.AllowMergingAnsiPorts: "--allow-merging-ansi-ports",
    CompilationFlags.AllowHierarchicalConst: "--allow-hierarchical-const",
    CompilationFlags.AllowBareValParamAssignment: "--allow-bare-value-param-assigment",
    CompilationFlags.AllowSelfDeterminedStreamConcat: "--allow-self-determined-stream-concat",
    CompilationFlags.RelaxEnumConversions: "--relax-enum-conversions",
    CompilationFlags.RelaxStringConversions: "--relax-string-conversions",
}
_GENERATES = (
    SyntaxKind.DefaultCaseItem,
    SyntaxKind.ElseClause,
    SyntaxKind.IfGenerate,
    SyntaxKind.LoopGenerate,
    SyntaxKind.StandardCaseItem,
)


class Edit(NamedTuple):
    start: int  # Offsets count the bytes of UTF-8.
    end: int
    text: str
    closes: bool = False  # It belongs to what ends here, not to what starts here.


class Draft:
    """Edits take effect together, at `commit`. All that stays keeps its file and line."""

    def __init__(self, rtl: Rtl, text: str, notes: Iterable[Message] = ()) -> None:
        self.rtl, self.notes = rtl, list(notes)
        self.assertions: list[str] = []  # The file and line of each that is to run.
        self._owned: list[object] = []  # All that slang's symbols point to.
        self._parse(text)

    def _parse(self, text: str) -> None:
        self.text, self._data, self._places = text, text.encode(), Places()
        self._buffer = self._places.manager.assignText(f"{ROOT}draft", text)
        self._tree = SyntaxTree.fromBuffers([self._buffer], self._places.manager)
        self._owned += [self._places, self._tree]
        self._edits: list[Edit] = []
        self._root: Node = None

    def syntax(self, *kinds: SyntaxKind) -> list[Node]:
        return below(self._tree.root, *kinds)

    def compiled(self, literals: Mapping[str, str]) -> Node:
        """The root, with these parameters. Nothing below it is elaborated until it is visited."""
        options = CompilationOptions()
        root: Node = self._tree.root
        modules = (m for m in root.members if m.kind == SyntaxKind.ModuleDeclaration)
        if any(module.header.name.valueText == self.rtl.top for module in modules):
            options.topModules = {self.rtl.top}
            options.paramOverrides = [f"{name}={value}" for name, value in literals.items()]
        options.maxConstexprSteps = MAX_CONSTANT_STEPS
        options.maxGenerateSteps = MAX_GENERATE_STEPS
        for flag in LENIENCIES:
            options.flags |= flag
        compilation = Compilation(Bag([options]))
        compilation.addSyntaxTree(self._tree)
        self._owned += [options, compilation]
        return compilation.getRoot()

    @property
    def root(self) -> Node:
        if self._root is None:
            self._root = self.compiled(self.rtl.literals())
        return self._root

    def visit(self, handlers: Mapping[object, Callable[[Node], object]]) -> None:
        """All that is elaborated. Of instances that are alike, only one is entered."""

        def enter(kind: SymbolKind, is_skipped: Callable[[Node], bool]) -> Callable[[Node], object]:
            def handle(symbol: Node) -> object:
                if kind in handlers:
                    handlers[kind](symbol)
                return VisitAction.Skip if is_skipped(symbol) else VisitAction.Advance

            return handle

        self.root.compilation.getSemanticDiagnostics()  # It finds the instances that are alike.
        scopes = {
            SymbolKind.Instance: lambda instance: instance.canonicalBody is not None,
            SymbolKind.GenerateBlock: lambda block: block.isUninstantiated,
        }
        table: dict[object, Callable[[Node], object]] = dict(handlers)
        table.update((kind, enter(kind, skip)) for kind, skip in scopes.items())
        for top in self.root.topInstances:
            top.visit(lookup_table=table)

    def elaborated(self, *kinds: object) -> list[Node]:
        found: list[Node] = []
        self.visit(dict.fromkeys(kinds, found.append))
        return found

    def file(self, node: Node) -> str:
        return self._place(span(node)[0])[0]

    def place(self, node: Node) -> str:
        return "{}:{}".format(*self._place(span(node)[0]))

    def place_at(self, location: SourceLocation) -> str:
        return self._places.shown(location)

    def _place(self, offset: int) -> tuple[str, int]:
        return self._places.of(SourceLocation(self._buffer.id, offset))

    def source(self, node: Node, edits: Iterable[Edit] = ()) -> str:
        """The text of `node`, with those of `edits` that lie in it."""
        start, end = span(node)
        text = self._edited(start, end, (e for e in edits if start <= e.start and e.end <= end))
        text += " " * ("\\" in text)  # An escaped name ends at a space.
        return line_directive(*self._place(start)) + text if "\n" in text else text

    def replace(self, node: Node, text: str) -> None:
        """Edits within `node` are dropped."""
        self._edits.append(Edit(*span(node), text))

    def replace_member(self, member: Node, text: str = "") -> None:
        """With any number of members, though a generate construct may want exactly one."""
        self.replace(member, f"begin {text} end" if member.parent.kind in _GENERATES else text)

    def before(self, node: Node, text: str) -> None:
        self._edits.append(Edit(start := span(node)[0], start, text))

    def after(self, node: Node, text: str) -> None:
        self._edits.append(Edit(end := span(node)[1], end, text, closes=True))

    def note(self, text: Message) -> None:
        self.notes += [] if text in self.notes else [text]

    def commit(self) -> None:
        if self._edits:
            self._parse(self._edited(0, len(self._data), self._edits))

    def _edited(self, done: int, end: int, edits: Iterable[Edit]) -> str:
        pieces = []
        for edit in sorted(edits, key=lambda e: (e.start, not e.closes, e.end > e.start, -e.end)):
            if edit.start >= done:
                pieces += [self._data[done : edit.start].decode(), f" {edit.text} "]
                if "\n" in edit.text or b"\n" in self._data[edit.start : edit.end]:
                    pieces.append(line_directive(*self._place(edit.end)))
                done = edit.end
        return "".join(pieces) + self._data[done:end].decode()


def span(node: Node) -> tuple[int, int]:
    """Of a token, a syntax node, a statement or an expression."""
    found = node.range if isinstance(node, Token) else node.sourceRange
    return found.start.offset, found.end.offset
