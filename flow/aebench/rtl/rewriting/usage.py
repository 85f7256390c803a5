"""Which variables a process or a subroutine reads and writes, and in which order."""

from collections.abc import Iterable

from pyslang.ast import ExpressionKind, StatementKind, SymbolKind

from aebench.catalog.reading.draft import span
from aebench.catalog.reading.places import Node, below

NAMES = (ExpressionKind.NamedValue, ExpressionKind.HierarchicalValue)

_LOOPS = {
    StatementKind.WhileLoop: "cond",
    StatementKind.RepeatLoop: "count",
    StatementKind.ForeachLoop: "arrayRef",
}


class Usage:
    """Its dictionaries are sets of symbols, in the order of the text."""

    def __init__(self, owner: Node) -> None:
        self.owner = owner
        self.written: dict[Node, None] = {}
        self.read: dict[Node, None] = {}
        # Those whose value may come from before this run, or from another process.
        self.exposed: dict[Node, None] = {}
        self.read_unwritten: dict[Node, None] = {}  # Read before any assignment in the text.
        self._statement(owner.body, set())

    def _statement(self, node: Node, assigned: set[Node]) -> None:
        """Adds to `assigned` those that get a whole value on every path."""
        match node.kind if node is not None else None:
            case None:
                pass
            case StatementKind.List:
                for each in node.list:
                    self._statement(each, assigned)
            case StatementKind.Block:
                if below(node, StatementKind.Disable):
                    self._arms([node.body, None], assigned)
                else:
                    self._statement(node.body, assigned)
            case StatementKind.Timed:
                if node.timing.kind.name != "SignalEvent" or node.timing.edge.name != "None_":
                    self._expression(node.timing, assigned)
                self._statement(node.stmt, assigned)
            case StatementKind.ExpressionStatement:
                self._expression(node.expr, assigned)
            case StatementKind.VariableDeclaration:
                if node.symbol.initializer:
                    self._expression(node.symbol.initializer, assigned)
            case StatementKind.Conditional:
                arms = []
                # A table may be a chain of `else if` that is too long for recursion.
                while node is not None and node.kind == StatementKind.Conditional:
                    for condition in node.conditions:
                        self._expression(condition.expr, assigned)
                    arms.append(node.ifTrue)
                    node = node.ifFalse
                self._arms([*arms, node], assigned)
            case StatementKind.Case:
                for label in (node.expr, *(e for item in node.items for e in item.expressions)):
                    self._expression(label, assigned)
                self._arms([*(item.stmt for item in node.items), node.defaultCase], assigned)
            case StatementKind.ForLoop:
                for each in filter(None, (*node.initializers, node.stopExpr)):
                    self._expression(each, assigned)
                inside = assigned - _written_by_calls(node)
                self._statement(node.body, inside)
                for each in node.steps:
                    self._expression(each, inside)
                assigned &= inside
            case kind if kind in _LOOPS:
                assigned -= _written_by_calls(node)
                self._expression(getattr(node, _LOOPS[kind]), assigned)
                self._arms([node.body, None], assigned)
            case _:
                self._expression(node, assigned)

    def _arms(self, arms: Iterable[Node], assigned: set[Node]) -> None:
        results = []
        for arm in arms:
            results.append(set(assigned))
            self._statement(arm, results[-1])
        assigned.clear()
        assigned.update(set.intersection(*results))

    def _expression(self, node: Node, assigned: set[Node]) -> None:
        assigned -= _written_by_calls(node)
        assignments = below(node, ExpressionKind.Assignment)
        targets = {span(n) for a in assignments if not a.isCompound for n in bases(a.left)}
        for name in below(node, *NAMES):
            if span(name) not in targets:
                self.read[name.symbol] = None
                self.exposed |= {} if name.symbol in assigned else {name.symbol: None}
                self.read_unwritten |= {} if name.symbol in self.written else {name.symbol: None}
        self.written |= dict.fromkeys(written_in(node))
        if node.kind == ExpressionKind.Assignment:
            is_whole = node.left.kind == ExpressionKind.NamedValue
            if is_whole and not node.isNonBlocking:
                assigned.add(node.left.symbol)


def parts(target: Node) -> list[Node]:
    """Of the left side of an assignment, which may be a concatenation."""
    if target.kind == ExpressionKind.Concatenation:
        return [part for operand in target.operands for part in parts(operand)]
    return [target]


def bases(target: Node) -> list[Node]:
    """The names of the variables that it assigns."""
    return [name for part in parts(target) for name in below(part, *NAMES)[:1]]


def written_in(node: Node) -> list[Node]:
    targets = [each.left for each in below(node, ExpressionKind.Assignment)]
    targets += [u.operand for u in below(node, ExpressionKind.UnaryOp) if "crement" in u.op.name]
    return [name.symbol for target in targets for name in bases(target)]


def callees(node: Node) -> list[Node]:
    """The subroutines that it calls, and that those call."""
    found: list[Node] = []
    waiting = [node]
    while waiting:
        for call in below(waiting.pop(), ExpressionKind.Call):
            if not call.isSystemCall and call.subroutine not in found:
                found.append(call.subroutine)
                waiting.append(call.subroutine.body)
    return [subroutine for subroutine in found if subroutine.syntax]


def _written_by_calls(node: Node) -> set[Node]:
    written = (symbol for callee in callees(node) for symbol in written_in(callee.body))
    return {symbol for symbol in written if symbol.kind == SymbolKind.Variable}
