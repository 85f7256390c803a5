"""Writes a netlist as SystemVerilog, with the VHDL's names and lines.

GHDL's own Verilog will not do: its names collide, its latches are none, and some of its signed
operators and constants have wrong values.
"""

import re
from collections.abc import Iterator
from itertools import count

from aebench.errors import DesignError
from aebench.rtl.vhdl.netlist import Bit, Gate, Instance, Module, gates_of

_SYMBOLS = {"and": "&", "or": "|", "xor": "^", "add": "+", "sub": "-", "eq": "==", "ne": "!="}
_BY_SIGN = {"mul": "*", "div": "/", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}
_REMAINDER = "$unsigned($signed({0}) % $signed({1}))"
_OPERATORS = {
    **{name: f"{{0}} {symbol} {{1}}" for name, symbol in _SYMBOLS.items()},
    **{f"u{name}": f"{{0}} {symbol} {{1}}" for name, symbol in _BY_SIGN.items()},
    **{f"s{name}": f"$signed({{0}}) {symbol} $signed({{1}})" for name, symbol in _BY_SIGN.items()},
    "nand": "~({0} & {1})",
    "nor": "~({0} | {1})",
    "xnor": "~({0} ^ {1})",
    "not": "~{0}",
    "neg": "-{0}",
    "abs": "$signed({0}) < 0 ? -{0} : {0}",
    "umin": "{0} < {1} ? {0} : {1}",
    "umax": "{0} > {1} ? {0} : {1}",
    "smin": "$signed({0}) < $signed({1}) ? {0} : {1}",
    "smax": "$signed({0}) > $signed({1}) ? {0} : {1}",
    "umod": "{0} % {1}",
    "srem": _REMAINDER,
    # The result of `mod` has the sign of the divisor.
    "smod": f"{_REMAINDER} + ({_REMAINDER} != 0 && $signed({{0}} ^ {{1}}) < 0 ? {{1}} : 1'b0)",
    "lsl": "{0} << {1}",
    "lsr": "{0} >> {1}",
    "asr": "$signed({0}) >>> {1}",
    "red_and": "&{0}",
    "red_or": "|{0}",
    "red_xor": "^{0}",
}
_STORAGE = ("latch", "posedge_register", "negedge_register")
# Verilator limits the length of a line and of a literal.
_LONGEST = 256


def identifier(name: str) -> str:
    """Escaped, since any word may be a keyword of Verilog."""
    return f"\\{name} "


def port_name(name: str) -> str:
    """A record's fields are ports of their own. No plain name of VHDL has two underscores."""
    return re.sub(r"\W", "__", name, flags=re.ASCII)


def write_module(module: Module) -> str:
    return "\n".join(_Writer(module).lines()) + "\n"


class _Writer:
    def __init__(self, module: Module) -> None:
        self._module = module
        self._gates = module.gates()[::-1]
        # Verilator takes these for keywords even when they are escaped.
        self._taken = {"this", "super", *map(port_name, [*module.inputs, *module.outputs])}
        self._names = {gate: identifier(port_name(port)) for port, gate in module.inputs.items()}
        for port, bits in module.outputs.items():
            if signal := _whole(bits, ("signal",)):
                self._names.setdefault(signal, identifier(port_name(port)))
        self._numbers = count()

    def lines(self) -> Iterator[str]:
        module = self._module
        ports = [
            f"input wire {_range(g.bits)}{self._names[g]}" for g in module.inputs.values() if g.bits
        ]
        outputs = {identifier(port_name(port)): b for port, b in module.outputs.items() if b}
        ports += [f"output wire {_range(bits)}{name}" for name, bits in outputs.items()]
        yield f"module {identifier(module.name)}({', '.join(ports)});"
        labels = [self._unique(instance.name) for instance in module.instances]
        pins = [pin for instance in module.instances for pin in instance.outputs.values()]
        for gate in sorted(dict.fromkeys([*self._gates, *pins]), key=lambda g: g.kind != "signal"):
            if gate not in self._names and gate.bits:
                name = self._unique(gate.name or f"n{next(self._numbers)}")
                # A register has its signal's name, if it is all of that signal.
                held = _whole(gate.inputs[0], _STORAGE) if gate.kind == "signal" else None
                self._names |= dict.fromkeys([gate, held or gate], name)
                yield _at(gate.place, self._declaration(held or gate))
        for gate in self._gates:
            if gate.kind not in ("input", "pin"):
                yield _at(gate.place, self._statement(gate))
        for name, bits in outputs.items():
            if (value := self._text(bits)) != name:
                yield f"assign {name} = {value};"
        for label, instance in zip(labels, module.instances, strict=True):
            yield _at(instance.place, self._instance(label, instance))
        yield "endmodule"

    def _unique(self, wanted: str) -> str:
        name = stem = re.sub(r"\W+", "_", wanted, flags=re.ASCII)
        while name in self._taken:
            name = f"{stem}_{next(self._numbers)}"
        self._taken.add(name)
        return identifier(name)

    def _declaration(self, gate: Gate) -> str:
        declared = f"logic {_range(gate.bits)}{self._names[gate]}"
        if gate.kind in _STORAGE and set(gate.inputs[1]) != {"x"}:
            return f"{declared} = {self._text(gate.inputs[1])};"
        return f"{declared};"

    def _instance(self, label: str, instance: Instance) -> str:
        settings = [f".{identifier(name)}({text})" for name, text in instance.parameters.items()]
        wiring = instance.inputs | {port: pin.bits for port, pin in instance.outputs.items()}
        ports = [f".{identifier(port_name(p))}({self._text(b)})" for p, b in wiring.items() if b]
        parameters = f"#({', '.join(settings)}) " if settings else ""
        return f"{identifier(instance.module)}{parameters}{label}({', '.join(ports)});"

    def _statement(self, gate: Gate) -> str:
        name = self._names[gate]
        if gate.kind == "signal":
            return self._signal(gate)
        if gate.kind == "choice":
            return self._choice(gate)
        if gate.kind == "latch":
            enable, _, data = map(self._text, gate.inputs)
            return f"always_latch if ({enable}) {name} = {data};"
        if gate.kind in _STORAGE:
            return self._register(gate)
        if gate.kind in ("lookup", "mux4"):
            return self._lookup(gate)
        if gate.kind == "sub" and set(gate.inputs[0]) == {"1"}:
            # That is how GHDL indexes an ascending array, and it needs no adder.
            return f"assign {name} = ~{self._text(gate.inputs[1])};"
        if gate.kind == "resolver":
            raise DesignError(f"the RTL has a signal with several drivers ({gate.place})")
        if gate.kind not in _OPERATORS:
            raise DesignError(f"GHDL made a gate that aebench lacks: {gate.kind} ({gate.place})")
        return f"assign {name} = {_OPERATORS[gate.kind].format(*map(self._text, gate.inputs))};"

    def _signal(self, gate: Gate) -> str:
        """What is never assigned stays without a driver, as it would in Verilog."""
        pairs = zip(gate.bits, gate.inputs[0], strict=True)
        driven = [(bit, driver) for bit, driver in pairs if driver != "x"]
        if not driven or self._text(gate.inputs[0]) == self._names[gate]:
            return ""
        bits, drivers = map(list, zip(*driven, strict=True))
        return f"assign {self._text(bits)} = {self._text(drivers)};"

    def _lookup(self, gate: Gate) -> str:
        address, *rows = gate.inputs
        table, bits = self._unique("rows"), [bit for row in rows for bit in row]
        kind = "wire" if gates_of(bits) else "localparam"
        shape = f"[{len(rows) - 1}:0][{len(gate.bits) - 1}:0]"
        return (
            f"{kind} logic {shape} {table}= {self._text(bits)}; "
            f"assign {self._names[gate]} = {table}[{self._text(address)}];"
        )

    def _register(self, gate: Gate) -> str:
        (clock, load), _, data, value = gate.inputs
        name, edge = self._names[gate], f"{gate.kind.partition('_')[0]} {self._text([clock])}"
        step = f"{name} <= {self._text(data)};"
        if load == "0":
            return f"always @({edge}) {step}"
        is_low = False
        while not isinstance(load, str) and load[0].kind == "not":
            load, is_low = load[0].inputs[0][load[1]], not is_low
        control = self._text([load])
        return (
            f"always @({edge} or {'negedge' if is_low else 'posedge'} {control}) "
            f"if ({'!' * is_low}{control}) {name} <= {self._text(value)}; else {step}"
        )

    def _choice(self, gate: Gate) -> str:
        name, (selects, default, *values) = self._names[gate], gate.inputs
        arms = list(zip(selects, values, strict=True))
        if len(arms) > 1 and set(default) == {"x"}:
            default = arms.pop()[1]
        if not (arms := [(select, arm) for select, arm in arms if arm != default]):
            return f"assign {name} = {self._text(default)};"
        tests = [_tests(select) for select, _ in arms]
        subjects = {tuple(subject) for found in tests for subject, _ in found}
        if len(arms) == 1 or len(subjects) > 1:
            chain = "\n".join(f"{self._text([s])} ? {self._text(arm)} :" for s, arm in arms)
            return f"assign {name} = {chain} {self._text(default)};"
        items = "".join(
            f"  {', '.join(self._text(label) for _, label in found)}: {name} = {self._text(arm)};\n"
            for found, (_, arm) in zip(tests, arms, strict=True)
        )
        rest = f"  default: {name} = {self._text(default)};\nendcase"
        return f"always_comb case ({self._text(list(subjects.pop()))})\n{items}{rest}"

    def _text(self, bits: list[Bit]) -> str:
        pieces = [self._piece(run) for run in _runs(bits)][::-1]
        rows = [", ".join(pieces[at : at + _LONGEST]) for at in range(0, len(pieces), _LONGEST)]
        return pieces[0] if len(pieces) == 1 else "{" + ",\n".join(rows) + "}"

    def _piece(self, run: list[Bit]) -> str:
        if isinstance(run[0], str):
            return f"{len(run)}'b{''.join(map(str, reversed(run)))}"
        gate, low = run[0]
        if len(run) == len(gate.bits):
            return self._names[gate]
        return self._names[gate] + (f"[{low + len(run) - 1}:{low}]" if run[1:] else f"[{low}]")


def _whole(bits: list[Bit], kinds: tuple[str, ...]) -> Gate | None:
    return next((g for g in gates_of(bits[:1]) if g.kind in kinds and g.bits == bits), None)


def _runs(bits: list[Bit]) -> list[list[Bit]]:
    """Of constants, or of neighbours in one vector."""
    runs: list[list[Bit]] = []
    for bit in bits:
        last = runs[-1][-1] if runs else None
        if isinstance(bit, str):
            follows = isinstance(last, str) and len(runs[-1]) < _LONGEST
        else:
            follows = last == (bit[0], bit[1] - 1)
        if follows:
            runs[-1].append(bit)
        else:
            runs.append([bit])
    return runs


def _tests(select: Bit) -> list[tuple[list[Bit], list[Bit]]]:
    """Vectors and constants: `select` is high if one of those pairs is equal."""
    if not isinstance(select, str):
        gate, index = select
        if gate.kind == "or":
            return [test for bits in gate.inputs for test in _tests(bits[index])]
        if gate.kind == "eq" and set(gate.inputs[1]) <= {"0", "1"}:
            return [(gate.inputs[0], gate.inputs[1])]
    return [([select], ["1"])]


def _range(bits: list[Bit]) -> str:
    return f"[{len(bits) - 1}:0] " if len(bits) > 1 else ""


def _at(place: str, text: str) -> str:
    file, _, line = place.rpartition(":")
    return f'`line {line} "{file}" 0\n{text}' if place else text
