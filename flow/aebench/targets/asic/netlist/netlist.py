"""A flat gate-level netlist, read through Yosys and written as plain Verilog."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from aebench.engine.steps import File, step
from aebench.engine.workspace import Workspace
from aebench.rtl.yosys import run_yosys, take_module

# Nets are numbers. Yosys starts at 2, which leaves these for the constants.
LOW, HIGH = 0, 1

# Steps after synthesis keep these names, and know such cells by them.
KEPT = "kept"  # With a number: a buffer on a kept boundary, or a gate that the RTL instantiates.
CLOCK_GATE = "clock_gate"  # With a number: an AND, OR or inverter that the clock passes.
# These end the name of a register whose output also follows logic between the clock's edges.
UNCLOCKED = "_unclocked"  # A latch that logic opens.
FORCED = "_forced"  # One on the clock that logic sets or clears.


@dataclass(frozen=True)
class Instance:
    name: str
    cell: str
    pins: Mapping[str, int]

    @property
    def is_kept(self) -> bool:
        return self.name.startswith(KEPT) and self.name.removeprefix(KEPT).isdigit()

    @property
    def is_clock_gate(self) -> bool:
        return re.fullmatch(rf"{CLOCK_GATE}\d+", self.name) is not None

    @property
    def is_unclocked(self) -> bool:
        return self.name.endswith(UNCLOCKED)


@dataclass(frozen=True)
class Terminal:
    """One bit of a port."""

    port: str
    name: str  # With the index, if the port has several bits.
    is_input: bool
    net: int


@dataclass(frozen=True)
class Netlist:
    top: str
    terminals: tuple[Terminal, ...]  # Each port's lowest bit comes first.
    instances: tuple[Instance, ...]

    def ports(self) -> dict[str, list[Terminal]]:
        ports: dict[str, list[Terminal]] = {}
        for terminal in self.terminals:
            ports.setdefault(terminal.port, []).append(terminal)
        return ports

    def nets(self) -> set[int]:
        used = {net for instance in self.instances for net in instance.pins.values()}
        return used | {terminal.net for terminal in self.terminals}

    def port_declarations(self) -> Iterator[str]:
        for name, bits in self.ports().items():
            span = f"[{len(bits) - 1}:0] " if len(bits) > 1 else ""
            yield f"{'input' if bits[0].is_input else 'output'} {span}{name};"

    def verilog(self) -> str:
        """No net may be constant or belong to two terminals."""
        names = {terminal.net: terminal.name for terminal in self.terminals}
        assert len(names) == len(self.terminals)
        wires = {net: f"n{net}" for net in sorted(self.nets() - names.keys())}
        names |= wires
        lines = [*self.port_declarations(), *(f"wire {wire};" for wire in wires.values())]
        for instance in self.instances:
            pins = ", ".join(f".{pin}({names[net]})" for pin, net in instance.pins.items())
            lines.append(f"{instance.cell} {instance.name} ({pins});")
        body = "".join(f"  {line}\n" for line in lines)
        return f"module {self.top} ({', '.join(self.ports())});\n{body}endmodule\n"


def read_verilog(work: Workspace, path: Path, top: str) -> Netlist:
    run_yosys(work, "read", [f"read_verilog {path}", "write_json read.json"])
    return take_json(work, "read.json", top)


@step("Read the final netlist", tools=["yosys"])
def read_netlist(work: Workspace, file: File, top: str) -> Netlist:
    return read_verilog(work, file.path, top)


def take_json(work: Workspace, name: str, top: str) -> Netlist:
    """Reads and removes a file of Yosys's `write_json`. Undefined bits become LOW."""
    module = take_module(work, name, top)

    def net(bit: int | str) -> int:
        return bit if isinstance(bit, int) else HIGH if bit == "1" else LOW

    terminals = [
        Terminal(
            port,
            f"{port}[{index}]" if len(details["bits"]) > 1 else port,
            details["direction"] == "input",
            net(bit),
        )
        for port, details in module["ports"].items()
        for index, bit in enumerate(details["bits"])
    ]
    instances = [
        Instance(
            name, cell["type"], {p: net(bits[0]) for p, bits in cell["connections"].items() if bits}
        )
        for name, cell in module["cells"].items()
    ]
    return Netlist(top, tuple(terminals), tuple(instances))


def unmarked(name: str) -> str:
    return name.removesuffix(UNCLOCKED).removesuffix(FORCED)
