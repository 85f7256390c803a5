"""The generated top module that shows a core's channels to the host, as cpp/pins.h takes them."""

from collections.abc import Iterator

from aebench.catalog.rtl import Rtl, Source
from aebench.rtl.hierarchy import INNER
from aebench.simulation.channels import Channel
from aebench.simulation.drivers.base import Driver

HARNESS = "aebench_harness"
NETS_PORT = "aebench_nets"


def harness(
    rtl: Rtl, driver: Driver, net_count: int | None = None, *, inverted_clock: bool = False
) -> Source:
    """Wraps the RTL or, given its `net_count`, a netlist with so many on the port NETS_PORT.

    If the design has a module to harden, the netlist lies inside its wrapper.
    The inputs pass through registers, so that Verilator evaluates the core only once a cycle.
    """
    inputs = {"rst_n": 1}
    outputs: dict[str, int] = {}
    body: list[str] = []
    connections = {
        rtl.clock: "!clk" if inverted_clock else "clk",
        rtl.reset: "rst_n_q" if rtl.reset_active == "low" else "!rst_n_q",
    }
    for name, channel in driver.channels.items():
        forward, backward = (inputs, outputs) if channel.to_core else (outputs, inputs)
        forward |= {f"{name}_valid": 1, f"{name}_data": _wide(channel.data.width)}
        backward[f"{name}_ready"] = 1
        connections |= _connections(name, channel)
        if not channel.to_core:
            outputs[f"{name}_last"] = 1
            body += _ending(name, channel)

    if net_count is None:
        tied = (rtl.tie or {}).items()
        connections |= {port: f"{max(1, level.bit_length())}'h{level:x}" for port, level in tied}
    parameters = ", ".join(f".{name}({value})" for name, value in rtl.literals().items())
    if net_count is not None:
        parameters = ""
    if net_count:
        if rtl.harden:
            body.append(f"  assign nets = core.{INNER}.{NETS_PORT};")
        else:
            connections[NETS_PORT] = "nets"
    lines = [
        f"module {HARNESS} (",
        "  input logic clk,",
        *(f"  input logic [{width - 1}:0] {name}," for name, width in inputs.items()),
        *(f"  output logic [{width - 1}:0] {name}," for name, width in outputs.items()),
        f"  output logic nets [{net_count or 1}]",
        ");",
        *(f"  logic [{width - 1}:0] {name}_q;" for name, width in inputs.items()),
        *(f"  always_ff @(posedge clk) {name}_q <= {name};" for name in inputs),
        f"  {rtl.top} #({parameters}) core (",
        ",\n".join(f"    .{port}({signal})" for port, signal in connections.items()),
        "  );",
        *body,
        "endmodule",
        *(channel.framer.read_text() for channel in driver.channels.values() if channel.framer),
    ]
    return Source(name="harness.sv", text="\n".join([*lines, ""]))


def channel_list(driver: Driver) -> Source:
    """For cpp/pins.h."""
    kinds = {name: "SOURCE" if c.to_core else "SINK" for name, c in driver.channels.items()}
    return Source(name="channels.h", text="".join(f"{k}({name})\n" for name, k in kinds.items()))


def _connections(name: str, channel: Channel) -> dict[str, str]:
    forward, backward = ("_q", "") if channel.to_core else ("", "_q")
    return {channel.valid: f"{name}_valid{forward}", channel.ready: f"{name}_ready{backward}"} | {
        port: f"{name}_data{forward}[{offset} +: {channel.data.widths[port]}]"
        for port, offset in channel.data.offsets().items()
    }


def _ending(name: str, channel: Channel) -> Iterator[str]:
    """Fills the data's spare bits, and tells the last beat of a response."""
    bits = channel.data.width
    yield f"  assign {name}_data[{_wide(bits) - 1}:{bits}] = '0;"
    if channel.framer:
        watched = f"clk, rst_n_q, {name}_valid && {name}_ready_q, {name}_data[{bits - 1}:0]"
        framer = f"aebench_framer #({bits}, {channel.shares})"
        yield f"  {framer} {name}_framer ({watched}, {name}_last);"
    else:
        last = _connections(name, channel)[channel.last_port] if channel.last_port else "1'b1"
        yield f"  assign {name}_last = {last};"


def _wide(bits: int) -> int:
    """Whole words, and so many that Verilator makes the port an array of them."""
    return max(96, bits // 32 * 32 + 32)
