"""Counts the operators of one process or assignment, with its loops and functions unrolled.

An operator counts if one of its operands is live, that is, depends on a signal. The others fold
into constants, as do the calls of constant functions.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from math import prod

from pyslang import ConstantValue
from pyslang.ast import (
    EvalContext,
    EvalFlags,
    Expression,
    ExpressionKind,
    StatementKind,
    SymbolKind,
    VisitAction,
)

from aebench.rtl.sizes import ITERATIONS
from aebench.rtl.tally import Node, Oversized, Tally, least, repeated

_OPERATORS = (ExpressionKind.UnaryOp, ExpressionKind.BinaryOp)
# With a constant, their result may be one too.
_MASKS = ("BinaryAnd", "BinaryOr", "LogicalAnd", "LogicalOr")
_JUMPS = (StatementKind.Return, StatementKind.Break, StatementKind.Continue, StatementKind.Disable)
_LOOPS = (StatementKind.ForLoop, StatementKind.WhileLoop)
_SIGNALS = (SymbolKind.Net, SymbolKind.Variable, SymbolKind.FormalArgument)
_MAX_CALL_DEPTH = 20
_MAX_WORK = 300_000  # Statements and expressions that are looked at; it bounds the time.


class Procedure:
    def __init__(self, symbol: Node) -> None:
        self._values = EvalContext(symbol, EvalFlags.IsScript)  # Of the variables that are known.
        self._values.pushEmptyFrame()
        self._live: dict[Node, bool] = {}  # Of the variables assigned so far. Others are live.
        self._tables: set[Node] = set()  # With some constant elements, so taken as not live.
        self._tally = Tally()
        self._jumped = self._left_is_live = False
        self._calls = self._loops = self._work = 0

    def operators(self, node: Node) -> Tally:
        try:
            (self._expression if isinstance(node, Expression) else self._statement)(node)
        except RecursionError:  # Generated RTL may chain thousands of terms.
            return Tally()
        return Tally(operators=self._tally.operators)

    def _apart(self, action: Callable[[], object]) -> Tally:
        """What `action` would add to the count."""
        before, self._tally = self._tally, Tally()
        action()
        added, self._tally = self._tally, before
        return added

    def _statement(self, node: Node) -> None:
        self._work += 1
        if node is None or self._jumped or self._work > _MAX_WORK:
            return
        match node.kind:
            case StatementKind.List:
                for statement in node.list:
                    self._statement(statement)
            case StatementKind.Block:
                self._statement(node.body)
            case StatementKind.Timed:
                self._statement(node.stmt)
            case StatementKind.ExpressionStatement:
                self._expression(node.expr)
            case StatementKind.VariableDeclaration:
                self._bind(node.symbol, node.symbol.initializer)
            case StatementKind.Conditional:
                self._choose(node.conditions[0].expr, node.ifTrue, node.ifFalse, self._statement)
            case StatementKind.Case:
                arms = [*(item.stmt for item in node.items), node.defaultCase]
                self._arms(self._expression(node.expr), arms, self._statement)
            case kind if kind in _JUMPS:
                if kind == StatementKind.Return and node.expr:
                    self._expression(node.expr)
                self._jumped = True
            case _:
                self._loop(node)

    def _choose(self, test: Node, yes: Node, no: Node, count: Callable[[Node], object]) -> bool:
        """Returns whether the test is live."""
        is_live = self._expression(test)
        if not is_live and _is_known(value := test.eval(self._values)):
            count(yes if value.isTrue() else no)
        else:
            self._arms(is_live, [yes, no], count)
        return is_live

    def _arms(self, is_live: bool, arms: list[Node], count: Callable[[Node], object]) -> None:
        """A live test makes hardware of all arms, and a constant of just one."""
        tallies, jumped = [], False
        for arm in arms:
            tallies.append(self._apart(partial(count, arm)))
            jumped, self._jumped = jumped or self._jumped, False
            self._forget(arm)
        self._tally += sum(tallies, Tally()) if is_live else least(tallies)
        self._jumped = jumped

    def _loop(self, node: Node) -> None:
        def one_round(values: dict[Node, ConstantValue]) -> Tally:
            self._forget(node)
            for counter, value in values.items():
                self._values.createLocal(counter, value)
                self._live[counter] = False
            tally = self._apart(lambda: self._statement(node.body))
            self._jumped = False
            return tally + Tally(iterations=1)

        start = node.sourceRange.start
        self._loops += 1
        tally = repeated(self._rounds(node), one_round).checked(start)
        self._loops -= 1
        self._forget(node)
        # Each nest of loops has the limit on iterations to itself.
        self._tally += tally if self._loops else Tally(operators=tally.operators)
        self._jumped = bool(_below(node, StatementKind.Return, StatementKind.Disable))

    def _rounds(self, loop: Node) -> list[dict[Node, ConstantValue]]:
        """The counters' values in each round."""
        rounds: Iterator[dict[Node, ConstantValue]] = iter(())
        if _below(loop, *_JUMPS):
            return []
        if loop.kind in _LOOPS:
            rounds = self._counted(loop)
        elif loop.kind == StatementKind.RepeatLoop:
            if _is_known(count := loop.count.eval(self._values)):
                rounds = ({} for _ in range(int(count.value)))
        elif loop.kind == StatementKind.ForeachLoop:
            dimensions = [d for d in loop.loopDims if d.loopVar and d.range]
            self._live |= {d.loopVar: False for d in dimensions}
            rounds = ({} for _ in range(prod(d.range.width for d in dimensions)))
        found = list(islice(rounds, ITERATIONS.most + 1))
        if len(found) > ITERATIONS.most:
            raise Oversized(ITERATIONS, loop.sourceRange.start)
        return found

    def _counted(self, loop: Node) -> Iterator[dict[Node, ConstantValue]]:
        """Runs a loop's test and the steps of its counters, if nothing else changes those."""
        if loop.kind == StatementKind.ForLoop:
            for initializer in loop.initializers:
                self._expression(initializer)
            test, steps = loop.stopExpr, list(loop.steps)
        else:
            body = loop.body.body if loop.body.kind == StatementKind.Block else loop.body
            lines = body.list if body.kind == StatementKind.List else [body]
            test = loop.cond
            tested = {name.symbol for name in _below(test, ExpressionKind.NamedValue)}
            plain = (line.expr for line in lines if line.kind == StatementKind.ExpressionStatement)
            steps = [step for step in plain if tested.intersection(_targets(step))]
        counters = [target for step in steps for target in _targets(step)]
        changed = _targets(loop.body) + (counters if loop.kind == StatementKind.ForLoop else [])
        if test is None or any(changed.count(c) != counters.count(c) for c in counters):
            return
        for symbol in set(changed).difference(counters):
            self._values.deleteLocal(symbol)
        if any(self._values.findLocal(counter) is None for counter in counters):
            return
        context = self._values
        held: list[Node] = [self._values.findLocal(counter) for counter in counters]
        while test.eval(context).isTrue():
            yield {c: ConstantValue(value.value) for c, value in zip(counters, held, strict=True)}
            if not all(step.eval(context) for step in steps):
                return

    def _expression(self, node: Node) -> bool:
        """Returns whether it is live."""
        self._work += 1
        if self._work > _MAX_WORK:
            return False
        match kind := node.kind:
            case ExpressionKind.NamedValue | ExpressionKind.HierarchicalValue:
                return node.symbol.kind in _SIGNALS and self._live.get(node.symbol, True)
            case ExpressionKind.LValueReference:  # The left side of `^=` and its like.
                return self._left_is_live
            case ExpressionKind.Assignment:
                return self._assign(node)
            case ExpressionKind.Call:
                return self._call(node)
            case ExpressionKind.ConditionalOp:
                arms: list[bool] = []
                test = node.conditions[0].expr
                if self._choose(
                    test, node.left, node.right, lambda arm: arms.append(self._expression(arm))
                ):
                    self._tally += Tally(operators=1)
                    return True
                return all(arms)
        lives = [self._expression(operand) for operand in _operands(node)]
        if kind == ExpressionKind.UnaryOp and _targets(node):
            self._forget(node)
        if kind in _OPERATORS and node.op.name in _MASKS and not all(lives):
            return False
        # An XOR with a constant may be a wire.
        if kind in _OPERATORS and (all(lives) if node.op.name == "BinaryXor" else any(lives)):
            self._tally += Tally(operators=1)
        return any(lives)

    def _assign(self, node: Node) -> bool:
        targets = _roots(node.left)
        if node.left.kind == ExpressionKind.NamedValue and not (
            node.isNonBlocking or node.isCompound
        ):
            return self._bind(node.left.symbol, node.right)
        self._left_is_live = all(self._live.get(target, True) for target in targets)
        is_live = self._expression(node.right)
        for target in () if node.isNonBlocking else targets:
            if not is_live:
                self._tables.add(target)
            self._live[target] = target not in self._tables
            self._values.deleteLocal(target)
        return is_live

    def _bind(self, symbol: Node, source: Node) -> bool:
        is_live = source is not None and self._expression(source)
        value = None if is_live or source is None else self._simple_value(source)
        self._live[symbol] = is_live
        self._tables.discard(symbol)
        self._values.deleteLocal(symbol)
        if value is not None and _is_known(value):
            self._values.createLocal(symbol, value)
        return is_live

    def _simple_value(self, source: Node) -> ConstantValue | None:
        """Tables are not worth the time that their functions take."""
        is_counter = source.type.isIntegral and source.type.bitWidth <= 64
        return source.eval(self._values) if is_counter else None

    def _call(self, node: Node) -> bool:
        if node.isSystemCall:
            is_cast = node.subroutineName in ("$signed", "$unsigned")
            return is_cast and self._expression(node.arguments[0])
        function = node.subroutine
        pairs = zip(function.arguments, node.arguments, strict=False)
        lives = [self._bind(formal, actual) for formal, actual in pairs]
        if not any(lives):
            return False
        if self._calls < _MAX_CALL_DEPTH:
            self._calls += 1
            self._statement(function.body)
            self._calls -= 1
            self._jumped = False
            for formal in function.arguments:
                self._values.deleteLocal(formal)
        return True

    def _forget(self, node: Node) -> None:
        """The values of the variables that `node` may assign."""
        for symbol in _targets(node) if node is not None else ():
            self._values.deleteLocal(symbol)


def _is_known(value: ConstantValue) -> bool:
    return bool(value) and not value.hasUnknown()


def _below(node: Node, *kinds: ExpressionKind | StatementKind) -> list[Node]:
    found: list[Node] = []
    node.visit(lookup_table=dict.fromkeys(kinds, found.append))
    return found


def _operands(node: Node) -> list[Node]:
    found = []

    def collect(child: Node) -> VisitAction:
        if child is node:
            return VisitAction.Advance
        if isinstance(child, Expression):
            found.append(child)
        return VisitAction.Skip

    node.visit(collect)
    return found


def _targets(node: Node) -> list[Node]:
    """The variable of each assignment, increment and decrement in `node`."""
    written = [assignment.left for assignment in _below(node, ExpressionKind.Assignment)]
    written += [u.operand for u in _below(node, ExpressionKind.UnaryOp) if "crement" in u.op.name]
    return [symbol for place in written for symbol in _roots(place)]


def _roots(place: Node) -> list[Node]:
    if symbol := place.getSymbolReference():
        return [symbol]
    return [symbol for part in _operands(place) for symbol in _roots(part)]
