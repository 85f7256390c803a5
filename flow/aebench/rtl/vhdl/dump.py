"""Reads the netlist of GHDL's `--out=dump`. Gates that only rearrange bits are dissolved."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from aebench.errors import DesignError, Message
from aebench.rtl.rules import MAX_STATE_BITS
from aebench.rtl.sizes import SIGNAL_BITS, SizeLimit
from aebench.rtl.vhdl.indexing import Index, extracted, inserted, rotated
from aebench.rtl.vhdl.netlist import Bit, Gate, Instance, Module, gates_of


def read_dump(text: str) -> list[Module]:
    """The top comes first. Black boxes are left out."""
    modules = re.split(r"(?m)^  (?=module |instance )", text)
    bodies = [body for body in modules if re.match(r"module \{m\d+\} \\", body)]
    kinds = {
        (_plain(body.partition("} ")[2].partition("\n")[0]), _plain(name)): kind
        for body in bodies
        for name, kind in re.findall(r"(?m)^    parameter (.*): pval\.(\w+)", body)
    }
    return [_Reader(cells).module(kinds) for body in bodies if (cells := list(_cells(body)))]


@dataclass
class _Cell:
    name: str
    kind: str
    place: str
    parameters: list[str]
    inputs: list[tuple[str, str]]  # The port, and the net that drives it.
    outputs: list[tuple[str, str, int]]  # The port, its net and its width.

    @property
    def numbers(self) -> list[int]:
        return [int(item.rpartition("=")[2]) for item in self.parameters]


_CELL = re.compile(
    r"^(?:    # (.*)\n)?(?:    attribute .*\n)*    instance (.*)\{i\d+\}: (.*)\n((?:      .*\n)*)",
    re.MULTILINE,
)
_WIRING = re.compile(
    r"\$(const|concat|extract|dyn_|\w+idx|ro[lr]|[us](trunc|extend)|port|nop|enable)"
)
_WRITTEN_BY_INDEX = SizeLimit(MAX_STATE_BITS, Message("bits in one memory"))
_SIGNALS = ("$signal", "$isignal", "$output", "$ioutput", "$inout", "$iinout")


def _cells(body: str) -> Iterator[_Cell]:
    for place, name, kind, details in _CELL.findall(body):
        parameters = re.match(r" +parameters (.*)", details)
        inputs = re.findall(r"(?m)^ +input (.*)\{p\d+\} <- (?:.*\{n(\d+)w\d+\})?$", details)
        outputs = re.findall(r" (.*?)\{n(\d+)w(\d+)\}", details.partition("      outputs")[2])
        yield _Cell(
            _plain(name),
            kind,
            place.rpartition(":")[0],
            parameters[1].split() if parameters else [],
            [(_plain(port[len(name) + 1 :]), net) for port, net in inputs],
            [(_plain(port[len(name) + 1 :]), net, int(width)) for port, net, width in outputs],
        )


def _plain(name: str) -> str:
    """GHDL marks each part of a name: a backslash for the user's, and % for a number."""
    return re.sub(r"[\\%]", "", name)


class _Reader:
    def __init__(self, cells: list[_Cell]) -> None:
        self._own, *self._cells = cells
        self._bits: dict[str, list[Bit]] = {}
        self._wiring: dict[str, tuple[_Cell, int]] = {}
        for cell in self._cells:
            limit = _WRITTEN_BY_INDEX if cell.kind == "$dyn_insert" else SIGNAL_BITS
            if any(width > limit.most for _, _, width in cell.outputs):
                raise limit.refusal(cell.place)

    def module(self, kinds: dict[tuple[str, str], str]) -> Module:
        """`kinds` has the type of each generic of each black box."""
        module = Module(_plain(self._own.kind))
        module.inputs = self._pins(self._own, "input")
        users = [(cell, self._pins(cell, "pin")) for cell in self._cells if cell.kind[0] != "$"]
        gates = [(cell, self._gate(cell)) for cell in self._cells if cell.kind[0] == "$"]
        for cell, gate in gates:
            if gate:
                self._connect(cell, gate)
        for cell, pins in users:
            inputs = {port: self._driven(net) for port, net in cell.inputs}
            box, names = _plain(cell.kind), [_plain(p.partition("=")[0]) for p in cell.parameters]
            generics = {name: kinds[box, name] for name in names}
            module.instances.append(Instance(cell.name, box, cell.place, inputs, pins, generics))
        for port, net in self._own.inputs:
            module.outputs[port] = self._driven(net)
            for gate in gates_of(module.outputs[port]):
                gate.name = gate.name or port
        return module

    def _pins(self, cell: _Cell, kind: str) -> dict[str, Gate]:
        pins = {}
        for port, net, width in cell.outputs:
            name = port if kind == "input" else f"{cell.name}.{port}"
            pins[port] = Gate(kind, [], cell.place, name).grow(width)
            self._bits[net] = pins[port].bits
        return pins

    def _gate(self, cell: _Cell) -> Gate | None:
        if not cell.outputs:
            return None
        _, net, width = cell.outputs[0]
        if _WIRING.match(cell.kind):
            self._wiring[net] = cell, width
            return None
        gate = Gate(cell.kind[1:], [], cell.place).grow(width)
        if cell.kind in _SIGNALS:
            gate.kind, gate.name = "signal", re.sub(r"^\d+(\.|$)", "", cell.name)
        for _, net, _ in cell.outputs:
            self._bits[net] = gate.bits
        return gate

    def _connect(self, cell: _Cell, gate: Gate) -> None:
        nets = [net for _, net in cell.inputs]
        if gate.kind == "signal":
            unknown: list[Bit] = ["x"] * len(gate.bits)
            initial = self._driven(nets[1]) if nets[1:] else unknown
            gate.inputs = [self._driven(nets[0]) if nets[0] else initial, initial]
            return
        if not all(nets):
            raise DesignError(f"GHDL left an operand unconnected ({gate.place})")
        gate.inputs = [self._resolve(net) for net in nets]
        if gate.kind in ("mux2", "pmux"):
            gate.kind = "choice"
        elif gate.kind in ("eq", "ne") and {"x", "z"} & {*gate.inputs[0], *gate.inputs[1]}:
            # No wire equals 'X', 'Z' or '-'.
            gate.inputs = [["0"], ["1"]]

    def _driven(self, net: str) -> list[Bit]:
        """GHDL gives what is never assigned the value Z, though that is no tri-state driver."""
        return ["x" if bit == "z" else bit for bit in self._resolve(net)] if net else []

    def _resolve(self, net: str) -> list[Bit]:
        if net not in self._bits:
            self._bits[net] = self._wire(*self._wiring[net])
        return self._bits[net]

    def _wire(self, cell: _Cell, width: int) -> list[Bit]:
        numbers, place = cell.numbers, cell.place
        if cell.kind.startswith("$const"):
            return _constant(cell.kind, numbers, width)
        if cell.kind in ("$dyn_extract", "$dyn_insert"):
            bits = [self._resolve(net) for _, net in cell.inputs[:-1]]
            indices = list(self._indices(cell.inputs[-1][1]))
            if cell.kind == "$dyn_extract":
                return extracted(bits[0], indices, numbers[0], width, place)
            return inserted(bits[0], indices, numbers[0], bits[1], place)
        bits = [self._resolve(net) for _, net in cell.inputs]
        if cell.kind in ("$rol", "$ror"):
            return rotated(bits[0], bits[1], 1 if cell.kind == "$ror" else -1, place)
        if cell.kind.startswith("$concat"):
            return [bit for part in reversed(bits) for bit in part]
        if cell.kind == "$extract":
            return bits[0][numbers[0] : numbers[0] + width]
        fill = bits[0][-1] if cell.kind == "$sextend" and bits[0] else "0"
        return bits[0][:width] + [fill] * (width - len(bits[0]))

    def _indices(self, net: str) -> Iterator[Index]:
        cell, _ = self._wiring[net]
        if cell.kind == "$memidx":
            step, last = cell.numbers
            bits = [*self._resolve(cell.inputs[0][1]), *"0" * last.bit_length()]
            yield Index(bits[: last.bit_length()], step, last)
        else:
            for _, part in cell.inputs:
                yield from self._indices(part)


def _constant(kind: str, words: list[int], width: int) -> list[Bit]:
    if kind in ("$const_X", "$const_Z"):
        return [kind[-1].lower()] * width
    is_logic = kind in ("$const_UL32", "$const_log")
    pairs = zip(words[::2], words[1::2], strict=True) if is_logic else ((w, 0) for w in words)
    bits: list[Bit] = [
        "01zx"[(value >> index & 1) + 2 * (unknown >> index & 1)]
        for value, unknown in pairs
        for index in range(32)
    ]
    return bits[:width] + [bits[-1] if kind == "$const_SB32" else "0"] * (width - len(bits))
