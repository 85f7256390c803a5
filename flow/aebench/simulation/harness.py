"""The generated top module that gives every core the same ports, those of cpp/bench.h."""

from aebench.catalog.rtl import Rtl
from aebench.rtl.hierarchy import INNER
from aebench.simulation.drivers.base import HOST_DRIVES, Bundle, Driver

HARNESS = "aebench_harness"
NETS_PORT = "aebench_nets"


def harness(rtl: Rtl, driver: Driver, net_count: int | None = None) -> str:
    """Wraps the RTL or, given its `net_count`, a netlist with the extra port NETS_PORT.

    If the design has a module to harden, the netlist lies inside its wrapper.
    The inputs pass through registers, so that Verilator evaluates the core only once a cycle.
    """
    inputs = dict.fromkeys(["rst_n", *HOST_DRIVES], 1)
    inputs |= {"key": _wide(driver.key.width), "in": _wide(driver.inputs.width)}
    connections = {
        rtl.clock: "clk",
        rtl.reset: "rst_n_q" if rtl.reset_active == "low" else "!rst_n_q",
    }
    connections |= {
        port: f"{role}_q" if role in HOST_DRIVES else role
        for role, port in driver.handshakes.items()
    }
    connections |= _slices("key_q", driver.key)
    connections |= _slices("in_q", driver.inputs) | _slices("out", driver.outputs)
    parameters = ", ".join(f".{name}({value})" for name, value in rtl.literals().items())
    probes = []
    if net_count is not None:
        parameters = ""
        if rtl.harden:
            probes = [f"  assign nets = core.{INNER}.{NETS_PORT};"]
        else:
            connections[NETS_PORT] = "nets"
    out_bits = driver.outputs.width
    last = connections[driver.last_port] if driver.last_port else "1'b1"
    ending = f"  assign out_last = {last};"
    if driver.framer:
        watched = f"clk, rst_n_q, out_valid && out_ready_q, out[{out_bits - 1}:0]"
        ending = f"  aebench_framer #({out_bits}) framer ({watched}, out_last);"
    lines = [
        f"module {HARNESS} (",
        "  input logic clk,",
        *(f"  input logic [{width - 1}:0] {name}," for name, width in inputs.items()),
        "  output logic key_ready, in_ready, out_valid, out_last,",
        f"  output logic [{_wide(out_bits) - 1}:0] out,",
        f"  output logic nets [{net_count or 1}]",
        ");",
        *(f"  logic [{width - 1}:0] {name}_q;" for name, width in inputs.items()),
        *(f"  always_ff @(posedge clk) {name}_q <= {name};" for name in inputs),
        f"  assign out[{_wide(out_bits) - 1}:{out_bits}] = '0;",
        ending,
        f"  {rtl.top} #({parameters}) core (",
        ",\n".join(f"    .{port}({signal})" for port, signal in connections.items()),
        "  );",
        *probes,
        "endmodule",
    ]
    return "\n".join([*lines, driver.framer.read_text() if driver.framer else ""])


def _wide(bits: int) -> int:
    """Whole words, and so many that Verilator makes the port an array of them."""
    return max(96, bits // 32 * 32 + 32)


def _slices(vector: str, bundle: Bundle) -> dict[str, str]:
    return {
        port: f"{vector}[{offset} +: {bundle.widths[port]}]"
        for port, offset in bundle.offsets().items()
    }
