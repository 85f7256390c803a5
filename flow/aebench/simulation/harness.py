"""The generated top module that gives every core the same ports, those of cpp/bench.h."""

from aebench.catalog.design import Rtl
from aebench.simulation.drivers.base import HANDSHAKES, Bundle, Driver

HARNESS = "aebench_harness"
NETS_PORT = "aebench_nets"


def harness(rtl: Rtl, driver: Driver, net_count: int | None = None) -> str:
    """Wraps the RTL or, given its `net_count`, a netlist with the extra port NETS_PORT.

    The inputs pass through registers, so that Verilator evaluates the core only once a cycle.
    """
    inputs = dict.fromkeys(["rst_n", "key_valid", "in_valid", "out_ready"], 1)
    inputs |= {"key": _wide(driver.key_bits), "in": _wide(driver.inputs.width)}
    connections = {rtl.clock: "clk", rtl.reset: "rst_n_q"}
    connections |= {port: port.removesuffix("_o").replace("_i", "_q") for port in HANDSHAKES}
    connections |= _slices("key_q", Bundle({"key_i": driver.key_bits}))
    connections |= _slices("in_q", driver.inputs) | _slices("out", driver.outputs)
    parameters = ", ".join(f".{name}({value})" for name, value in rtl.parameters.items())
    if net_count is not None:
        connections[NETS_PORT], parameters = "nets", ""
    out_bits = driver.outputs.width
    last = connections[driver.last_port] if driver.last_port else "1'b1"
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
        f"  assign out_last = {last};",
        f"  {rtl.top} #({parameters}) core (",
        ",\n".join(f"    .{port}({signal})" for port, signal in connections.items()),
        "  );",
        "endmodule",
    ]
    return "\n".join(lines) + "\n"


def _wide(bits: int) -> int:
    """Whole words, and so many that Verilator makes the port an array of them."""
    return max(96, bits // 32 * 32 + 32)


def _slices(vector: str, bundle: Bundle) -> dict[str, str]:
    return {
        port: f"{vector}[{offset} +: {bundle.widths[port]}]"
        for port, offset in bundle.offsets().items()
    }
