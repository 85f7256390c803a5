"""The RTL's logic as an and-inverter graph, in which each gate knows its module."""

import re
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass

from aebench.engine.steps import File
from aebench.engine.workspace import Workspace
from aebench.probes.equivalence.aig import Aig
from aebench.probes.equivalence.circuit import Circuit, PortBit
from aebench.probes.equivalence.proof import holders_of
from aebench.probes.equivalence.sides import Register, read_rtl
from aebench.probes.equivalence.states import free_state, rtl_functions
from aebench.rtl.mending.circuit import OWNER
from aebench.targets.registers import Holders

_MARKED = "marked.il"
_MARK = re.compile(r"@(\d+)@")
_MEMORY_PORT = re.compile(r'src "(@\d+@)"\n  cell \$mem\S+ \S+\n(?:    .*\n)*?.*MEMID "(.*)"')
# The gates that Yosys makes of a memory have no source, but their nets are named after it.
_MEMORY_NET = re.compile(r"\$memory(.+?)(?:\[-?\d+\]\$d|\$rd|\$wr)")


@dataclass(frozen=True)
class End:
    """A register or an output."""

    module: str
    nodes: tuple[int, ...]  # Those that it takes.


@dataclass(frozen=True)
class Logic:
    """A node is a place in `gates`. Registers go by the netlist's cells that hold them."""

    gates: Sequence[tuple[int, int] | None]
    modules: Mapping[int, str]  # By node, for gates.
    inputs: Mapping[PortBit, int]
    states: Mapping[str, int]
    registers: Mapping[str, End]
    outputs: Mapping[PortBit, End]


def read_logic(
    work: Workspace, elaborated: File, top: str, holders: Holders, stored: Container[str]
) -> Logic:
    """`stored` names the netlist's flip-flops and latches."""
    circuit, registers, written_in = _read(work, elaborated, top)
    aig = Aig()
    inputs = {bit: aig.input() for bit in circuit.inputs}
    known = holders_of(registers, holders, stored)
    states = free_state(aig, known)
    functions = rtl_functions(
        circuit, aig, inputs, known, states, lambda cell: registers[cell].initial_bit
    )
    held: dict[str, list[str]] = {}
    for cell, holder in known.items():
        if holder.flip_flop:
            held.setdefault(holder.flip_flop, []).append(cell)
    modules: dict[int, str] = {}
    entered: set[str] = set()

    def end(module: str, nets: Sequence[str]) -> End:
        """Builds the gates before `nets`. One whose module is unknown takes that of its load."""
        stack = [(net, module, False) for net in nets]
        while stack:
            net, owner, is_ready = stack.pop()
            if is_ready:
                first = len(aig.nodes)
                functions[net]
                modules.update(dict.fromkeys(range(first, len(aig.nodes)), owner))
            elif net not in entered and net in circuit.gates:
                entered.add(net)
                owner = written_in.get(net, owner)
                stack.append((net, owner, True))
                stack += [(each, owner, False) for each in circuit.gates[net][1]]
        return End(module, tuple(functions[net].value >> 1 for net in nets))

    ends = {}
    for name, cells in held.items():
        pins = min((circuit.flip_flops[cell].pins for cell in cells), key=lambda pins: pins["Q"])
        taken = [net for pin, net in pins.items() if pin != "Q"]
        ends[name] = end(written_in.get(pins["Q"], top), taken)
    return Logic(
        gates=aig.nodes,
        modules=modules,
        inputs={bit: source.value >> 1 for bit, source in inputs.items()},
        states={name: state.value >> 1 for name, state in states.items()},
        registers=ends,
        outputs={bit: end(top, [net]) for bit, net in circuit.outputs.items()},
    )


def _read(
    work: Workspace, elaborated: File, top: str
) -> tuple[Circuit, dict[str, Register], dict[str, str]]:
    """Also gives the module of each gate and register, by the net that it drives."""
    numbers: dict[str, int] = {}

    def as_source(owner: re.Match[str]) -> str:
        name = re.sub(r"\\(.)", r"\1", owner[1])
        return f'\\src "@{numbers.setdefault(name, len(numbers))}@"'

    # Only `src` passes from a cell to the gates that Yosys makes of it.
    text = re.sub(
        rf"(?m)^ *attribute \\(?!{OWNER} |blackbox |init ).*\n",
        "",
        elaborated.path.read_text("utf-8"),
    )
    text = re.sub(rf'\\{OWNER} "(.*)"', as_source, text)
    work.write(_MARKED, text)
    circuit, registers = read_rtl(work, File.at(work.folder / _MARKED), top, with_sources=True)
    (work.folder / _MARKED).unlink()

    memories = {name.replace("\\\\", "\\"): mark for mark, name in _MEMORY_PORT.findall(text)}
    cells = {net: [net, *inputs] for net, (_, inputs) in circuit.gates.items()} if memories else {}
    cells |= {each.pins["Q"]: [each.pins["D"]] for each in circuit.flip_flops.values()}
    sources = {
        net: memories.get(memory[1], "")
        for net, pins in cells.items()
        if (memory := _MEMORY_NET.search(" ".join(pins)))
    }
    names = list(numbers)
    marks = (
        (net, _MARK.search(source)) for net, source in [*sources.items(), *circuit.sources.items()]
    )
    return circuit, registers, {net: names[int(mark[1])] for net, mark in marks if mark}
