"""Finds RTL that is far too large without unrolling it.

What it cannot follow counts as nothing, so that it may miss a limit, which Yosys then finds.
"""

from pyslang.ast import SymbolKind

from aebench.rtl.procedures import Procedure
from aebench.rtl.sizes import SIGNAL_BITS
from aebench.rtl.tally import Node, Oversized, Tally, repeated

_MAX_DEPTH = 100  # Slang names a module that instantiates itself without end.


def check_size(top: Node) -> Tally:
    """Raises Oversized."""
    return _Census().member(top, 0)


class _Census:
    def __init__(self) -> None:
        self._modules: dict[tuple[str, ...], Tally] = {}

    def member(self, symbol: Node, depth: int) -> Tally:
        match symbol.kind:
            case SymbolKind.Instance:
                return self._instance(symbol, depth)
            case SymbolKind.InstanceArray:
                return repeated(symbol.elements, lambda one: self.member(one, depth))
            case SymbolKind.GenerateBlockArray:
                return repeated(symbol.entries, lambda one: self.member(one, depth))
            case SymbolKind.GenerateBlock if not symbol.isUninstantiated:
                return self._scope(symbol, depth)
            case SymbolKind.Net | SymbolKind.Variable:
                if symbol.type.bitstreamWidth > SIGNAL_BITS.most:
                    raise Oversized(SIGNAL_BITS, symbol.location)
                if symbol.kind == SymbolKind.Net and symbol.initializer:
                    return Procedure(symbol).operators(symbol.initializer)
            case SymbolKind.ContinuousAssign:
                return Procedure(symbol).operators(symbol.assignment)
            case SymbolKind.ProceduralBlock:
                return Procedure(symbol).operators(symbol.body)
        return Tally()

    def _instance(self, instance: Node, depth: int) -> Tally:
        values = (
            str(p.value if p.isValue else p.targetType.type.canonicalType)
            for p in instance.body.parameters
        )
        key = (instance.definition.name, *values)
        if key not in self._modules:
            self._modules[key] = self._scope(instance.body, depth)
        return self._modules[key]

    def _scope(self, scope: Node, depth: int) -> Tally:
        total = Tally(blocks=1)
        for symbol in scope if depth < _MAX_DEPTH else ():
            total = (total + self.member(symbol, depth + 1)).checked(symbol.location)
        return total
