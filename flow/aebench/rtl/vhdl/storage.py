"""Finds the flip-flops and latches in a netlist that GHDL made without its own inference.

There, a signal that a process leaves unassigned is fed back through the process's multiplexers,
and a clock edge is a condition like any other. GHDL's inference leaves most latches as loops, and
disconnects those of variables.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from functools import cache

from aebench.errors import DesignError
from aebench.rtl.vhdl.netlist import Bit, Gate, Module, gates_of

EDGES = ("posedge", "negedge")

_Edge = tuple[str, Bit]
# A select, and the bit that it picks.
_Arms = list[tuple[Bit, Bit]]


def infer_storage(module: Module) -> None:
    """Adds gates of these kinds, whose inputs are the controls, the initial value and the data.

    latch              Control: enable. Data: D.
    posedge_register   Controls: clock, asynchronous load. Data: D, and the value that is loaded.
    negedge_register   The same.
    """
    _Inference(module).run()


class _Inference:
    def __init__(self, module: Module) -> None:
        self._module, self._gates = module, module.gates()
        self._readers: dict[Gate, list[Gate]] = defaultdict(list)
        for gate in self._gates:
            for source in gate.sources() if gate.kind != "signal" else ():
                self._readers[source].append(gate)
        edges = [gate for gate in self._gates if gate.kind in EDGES]
        self._clocked = self._after(edges, lambda _: True)
        self._made: dict[Hashable, Gate] = {}
        self._signal = Gate("")  # The one in hand, and the choices that may hold its old value:
        self._holding: set[Gate] = set()
        self._edges = cache(self._find_edges)
        self._assume = cache(self._make_assumed)
        self._lane = cache(self._make_lane)

    def run(self) -> None:
        stored: dict[Bit, Bit] = {}
        for signal in (gate for gate in self._gates if gate.kind == "signal"):
            self._signal = signal
            self._holding = self._after([signal], lambda gate: gate.kind == "choice")
            drivers = list(signal.inputs[0])
            if self._holding.isdisjoint(gates_of(drivers)):
                continue
            for index, driver in enumerate(drivers):
                if (new := self._store(driver, index)) is not None:
                    drivers[index] = new
                    stored |= {driver: signal.bits[index]} if self._edges(driver) else {}
            signal.inputs[0] = drivers
        self._read_registers(stored)

    def _after(self, start: list[Gate], passes: Callable[[Gate], bool]) -> set[Gate]:
        found, waiting = set(start), list(start)
        while waiting:
            new = [g for g in self._readers[waiting.pop()] if g not in found and passes(g)]
            found.update(new)
            waiting += new
        return found

    def _store(self, driver: Bit, index: int) -> Bit | None:
        """What drives that bit of the signal instead, if it keeps its value at times."""
        own, initial = self._signal.bits[index], self._signal.inputs[1][index]
        between = self._assume(driver, None)
        load, value = self._assigned(between, own, {})
        if load == "1":
            return None
        place = gates_of([driver])[0].place or self._signal.place
        edges = [edge for edge in self._edges(driver) if self._assume(driver, edge) != between]
        if not edges:
            return initial if load == "0" else self._cell("latch", [load], [initial, value], place)
        if len(edges) > 1:
            raise DesignError(
                f"the RTL assigns {self._signal.name} on several clock edges ({place})\n"
                "A flip-flop has one. Give each edge a signal of its own."
            )
        [(kind, clock)] = edges
        data = [initial, self._next(driver, own, edges[0]), value]
        return self._cell(f"{kind}_register", [clock, load], data, place)

    def _cell(self, kind: str, controls: list[Bit], data: list[Bit], place: str) -> Bit:
        key = self._signal, kind, *controls
        if key not in self._made:
            inputs = [controls, *([] for _ in data)]
            self._made[key] = Gate(kind, inputs, place, f"{self._signal.name}_q")
        return _widen(self._made[key], data)

    def _assigned(self, bit: Bit, own: Bit, known: dict[Bit, tuple[Bit, Bit]]) -> tuple[Bit, Bit]:
        """When `bit` is something other than the old value `own`, and what it is then."""
        if bit == own:
            return "0", "x"
        if isinstance(bit, str) or bit[0].kind != "choice" or bit[0] not in self._holding:
            return "1", bit
        if bit not in known:
            gate, (default, arms) = bit[0], _arms(bit)
            when, value = self._assigned(default, own, known)
            found = [(select, *self._assigned(arm, own, known)) for select, arm in arms]
            enable = self._condition(when, [(select, on) for select, on, _ in found], gate.place)
            values = [(select, arm) for select, on, arm in found if on != "0"]
            if enable == "1":
                known[bit] = "1", bit
            else:
                rest = values.pop()[1] if when == "0" and values else value
                known[bit] = enable, self._choice(rest, values, gate, "assigned")
        return known[bit]

    def _next(self, bit: Bit, own: Bit, edge: _Edge) -> Bit:
        """The value at the clock's edge, without the branches that are loaded asynchronously."""
        if isinstance(bit, str) or bit[0].kind != "choice" or not self._edges(bit):
            return self._assume(bit, edge)
        default, arms = _arms(bit)
        if any(self._edges(select) for select, _ in arms):
            return self._assume(bit, edge)

        def is_loaded(arm: Bit) -> bool:
            return not self._edges(arm) and self._assigned(arm, own, {})[0] == "1"

        kept = [(select, self._next(arm, own, edge)) for select, arm in arms if not is_loaded(arm)]
        rest = kept.pop()[1] if is_loaded(default) else self._next(default, own, edge)
        return self._choice(rest, kept, bit[0], "next")

    def _find_edges(self, bit: Bit) -> frozenset[_Edge]:
        if isinstance(bit, str) or bit[0] not in self._clocked:
            return frozenset()
        gate = bit[0]
        if gate.kind in EDGES:
            return frozenset([(gate.kind, gate.inputs[0][0])])
        if gate.kind == "choice":
            default, arms = _arms(bit)
            return self._edges(default).union(*(self._edges(b) for arm in arms for b in arm))
        if bit[1]:
            return self._edges(gate.bits[0])
        return frozenset().union(*(self._edges(b) for bits in gate.inputs for b in bits))

    def _make_assumed(self, bit: Bit, edge: _Edge | None) -> Bit:
        """`bit` at that edge, or between edges."""
        if isinstance(bit, str) or bit[0] not in self._clocked:
            return bit
        gate, index = bit
        if gate.kind in EDGES:
            return "1" if edge in self._edges(bit) else "0"
        if gate.kind == "choice":
            default, arms = _arms(bit)
            arms = [(self._assume(select, edge), arm) for select, arm in arms]
            if taken := [arm for select, arm in arms if select == "1"]:
                return self._assume(taken[0], edge)
            arms = [(select, self._assume(arm, edge)) for select, arm in arms if select != "0"]
            return self._choice(self._assume(default, edge), arms, gate, edge)
        if (gate, edge) not in self._made:
            inputs = [[self._assume(b, edge) for b in bits] for bits in gate.inputs]
            self._made[gate, edge] = Gate(gate.kind, inputs, gate.place).grow(len(gate.bits))
        return _folded(self._made[gate, edge], index)

    def _choice(self, default: Bit, arms: _Arms, model: Gate, purpose: Hashable) -> Bit:
        """The bits that stem from one gate share one again, which simulates much faster."""
        if all(arm == default for _, arm in arms):
            return default
        bit = self._lane(default, tuple(arms), model, purpose)
        self._holding.update(gates_of([bit]))
        return bit

    def _make_lane(
        self, default: Bit, arms: tuple[tuple[Bit, Bit], ...], model: Gate, purpose: Hashable
    ) -> Bit:
        selects = [select for select, _ in arms]
        key = model, purpose, *selects
        if key not in self._made:
            self._made[key] = Gate("choice", [selects, [], *([] for _ in arms)], model.place)
        return _widen(self._made[key], [default, *(arm for _, arm in arms)])

    def _condition(self, default: Bit, arms: _Arms, place: str) -> Bit:
        """A choice among conditions. Equal ones are one, so that bits can share a register."""
        arms = [(select, arm) for select, arm in arms if arm != default]
        if not arms:
            return default
        if len(arms) == 1 and (default, arms[0][1]) == ("0", "1"):
            return arms[0][0]
        key = default, *arms
        if key not in self._made:
            selects = [select for select, _ in arms]
            if len(arms) == 1 and (default, arms[0][1]) == ("1", "0"):
                gate = Gate("not", [selects], place)
            else:
                gate = Gate("choice", [selects, [default], *([arm] for _, arm in arms)], place)
            self._made[key] = gate.grow()
        return self._made[key].bits[0]

    def _read_registers(self, stored: dict[Bit, Bit]) -> None:
        """A variable that is read after its clocked statement gives the register's output."""

        def settle(bits: Iterable[Bit]) -> list[Bit]:
            return [stored.get(b) or (b if self._edges(b) else self._assume(b, None)) for b in bits]

        for gate in self._gates:
            if gate.kind == "signal":
                gate.inputs[0] = settle(gate.inputs[0])
        for gate in self._module.gates():
            if gate in self._clocked:
                gate.inputs = [[stored.get(bit, bit) for bit in bits] for bits in gate.inputs]
        for gate in self._module.gates():
            if any(source.kind in EDGES for source in gate.sources()):
                raise DesignError(
                    f"the RTL uses a clock edge other than to load a register ({gate.place})\n"
                    "Write `if rising_edge(clk) then ... end if;`, with no `else`."
                )


def _arms(bit: tuple[Gate, int]) -> tuple[Bit, _Arms]:
    (selects, default, *arms), index = bit[0].inputs, bit[1]
    return default[index], [(s, arm[index]) for s, arm in zip(selects, arms, strict=True)]


def _widen(gate: Gate, data: list[Bit]) -> Bit:
    for bits, bit in zip(gate.inputs[1:], data, strict=True):
        bits.append(bit)
    return gate.grow().bits[-1]


def _folded(gate: Gate, index: int) -> Bit:
    """Enough for the conditions in which an edge stands."""
    if gate.kind == "not":
        inverses: dict[Bit, Bit] = {"0": "1", "1": "0"}
        return inverses.get(gate.inputs[0][index], gate.bits[index])
    if gate.kind in ("and", "or"):
        left, right = (bits[index] for bits in gate.inputs)
        neutral, dominant = ("1", "0") if gate.kind == "and" else ("0", "1")
        if dominant in (left, right):
            return dominant
        if neutral in (left, right):
            return right if left == neutral else left
    return gate.bits[index]
