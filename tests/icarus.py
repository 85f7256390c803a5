"""Sampled cycles in Icarus Verilog, with Verilog's path delays: the reference for delayed.cpp."""

from aebench.probes.power.delayed import delays_ps, timed_inputs
from aebench.targets.asic.netlist.gates import cell_behaviour
from aebench.targets.asic.netlist.netlist import HIGH, LOW
from support import FIXTURES


def read_sample(path, model):
    """For each cycle its operation, and the nets before and after it as the bits of a number."""
    data, size = path.read_bytes(), model.port_size // 8
    fields = (0, 8), (8, 8 + size), (8 + size, 8 + 2 * size)
    return [
        tuple(int.from_bytes(data[start + a : start + b], "little") for a, b in fields)
        for start in range(0, len(data), 8 + 2 * size)
    ]


def icarus_toggles(work, circuit, delays_ns, cycles):
    half_ps = round(4000 * (circuit.period_ns + circuit.io_latency_ns))
    bench = (FIXTURES / "delayed_bench.v").read_text()
    bench = bench.format(
        body="\n".join(_body(circuit, delays_ns)),
        width=circuit.model.port_size,
        cycles=len(cycles),
        half_ps=half_ps,
        latency_ps=round(1000 * circuit.io_latency_ns),
    )
    cells = _cells(circuit, half_ps // 4)
    work.write("bench.v", "\n".join(["`timescale 1ps/1ps", *cells, bench]))
    work.write("states.txt", "".join(f"{before:x}\n{after:x}\n" for _, before, after in cycles))
    work.run(
        ["iverilog", "-g2012", "-gspecify", "-s", "bench", "-o", "bench.vvp", "bench.v"],
        "icarus.log",
    )
    work.run(["vvp", "-n", "bench.vvp"], "icarus.log")
    return dict(zip(circuit.model.nets, map(int, work.read("toggles.txt").split()), strict=False))


def _arcs(cell):
    return [(pin, output) for output in cell.outputs for pin in timed_inputs(cell, output)]


def _cells(circuit, hold_ps):
    for name in sorted({instance.cell for instance in circuit.netlist.instances}):
        cell = circuit.library.cells[name]
        names = {pin: pin for pin in (*cell.inputs, *cell.outputs)}
        delays = [f"{a}_{y}_{edge} = 0" for a, y in _arcs(cell) for edge in ("up", "down")]
        yield f"module {name} #(parameter {', '.join([*delays, 'UNUSED = 0'])})"
        yield f"({', '.join(names)});"
        yield from (f"{'input' if pin in cell.inputs else 'output'} {pin};" for pin in names)
        for pin in cell.inputs if cell.storage else ():
            if f"{{{pin}}}" in cell.storage.next_state:
                yield f"wire #{hold_ps} late_{pin} = {pin};"
                names[pin] = f"late_{pin}"
        if cell.storage:
            yield from cell_behaviour(cell, names, "state")
        # In one step, or the operators of a function would have hazards of their own.
        for pin, function in () if cell.storage else cell.outputs.items():
            yield f"reg now_{pin}; always_comb now_{pin} = {function.format_map(names)};"
            yield f"assign {pin} = now_{pin};"
        yield "specify"
        yield from (f"({a} => {y}) = ({a}_{y}_up, {a}_{y}_down);" for a, y in _arcs(cell))
        yield "endspecify endmodule"


def _body(circuit, delays_ns):
    place = {net: index for index, net in enumerate(circuit.model.nets)}
    for net, index in place.items():
        yield f"wire n{net}; always @(n{net}) if (counting) toggles[{index}]++;"
    yield f"assign n{LOW} = 0, n{HIGH} = 1;"
    for terminal in circuit.netlist.terminals:
        if terminal.is_input:
            is_clock = terminal.port == circuit.clock_port
            source = "clock" if is_clock else f"driven[{place[terminal.net]}]"
            yield f"assign n{terminal.net} = {source};"
    for index, instance in enumerate(circuit.netlist.instances):
        cell, pins = circuit.library.cells[instance.cell], circuit.model.instances[instance.name]
        delays = [ps for arc in _arcs(cell) for ps in delays_ps(delays_ns, (instance.name, *arc))]
        ports = ", ".join(f".{pin}(n{net})" for pin, net in pins.items())
        yield f"{instance.cell} #({', '.join(map(str, [*delays, 0]))}) i{index} ({ports});"
        if cell.storage:
            pin, function = next(iter(cell.outputs.items()))
            sign = "" if function == f"{{{cell.storage.state}}}" else "~"
            yield f"always @(load) i{index}.state = {sign}driven[{place[pins[pin]]}];"
