"""The flow's toggle counts against those of Verilator's own SAIF tracer, through cell models."""

import re

from perf.activity import activity

from aebench.catalog.design import load_design
from aebench.engine.workspace import Workspace
from aebench.probes.power.saif import Activity
from aebench.probes.power.zero_delay import ACTIVITY, simulate_workload
from aebench.rtl.yosys import run_yosys
from aebench.simulation import verification
from aebench.simulation.workload import power_scenes
from aebench.targets.asic.context import Context
from aebench.targets.asic.netlist.gates import gate_model
from aebench.targets.asic.netlist.netlist import read_verilog
from aebench.targets.asic.pdk import Pdk
from aebench.targets.asic.settings import flow_settings
from aebench.targets.asic.synthesis import synthesise
from aebench.targets.registry import load_technology
from support import FIXTURES, TINY_PDK, run_tool


def test_every_pin_toggles_as_often_as_verilators_tracer_says(steps, tmp_path):
    design, work = load_design(str(FIXTURES / "toy_cipher")), Workspace(tmp_path, steps.tools)
    pdk = Pdk(load_technology(str(TINY_PDK / "tiny.toml")), TINY_PDK)
    context = Context.prepare(steps, flow_settings().synthesis, pdk, design.rtl, 1)
    bench = verification.Testbench.prepare(steps, design, 1)
    netlist = synthesise(context, bench.elaborated, None).best.netlist.path
    cells = read_verilog(work, netlist, context.top)
    model = gate_model(cells, context.library, "clk_i")
    counted = simulate_workload(
        steps, bench.netlist_simulator(model, False), bench.suite, cells, model
    )
    ours = Activity.model_validate_json(counted.file(ACTIVITY).path.read_bytes())

    # Nothing of the flow's simulation takes part here: Yosys makes the cell models, and the
    # bench has a host of its own.
    work.link("tiny.lib", pdk.liberty["typical"].path)
    run_yosys(work, "cells", ["read_liberty tiny.lib", "write_verilog -noattr cells.v"])
    operations = [op for scene in power_scenes(bench.reference, 1) for op in scene.operations]
    work.write("workload.txt", "".join(f"{op.key.hex()} {op.data.hex()}\n" for op in operations))
    options = [
        "--cc",
        "--exe",
        "--build",
        "-j",
        "2",
        "--trace-saif",
        "--trace-underscore",
        "-Wno-fatal",
    ]
    options += ["-MAKEFLAGS", "OPT_FAST=-O0 OPT_GLOBAL=-O0", "--top-module", "toy_cipher"]
    run_tool(["verilator", *options, "cells.v", netlist, FIXTURES / "traced_host.cpp"], tmp_path)
    assert int(run_tool([tmp_path / "obj_dir/Vtoy_cipher"], tmp_path)) == ours.cycles

    traced = {}
    for instance, body in re.findall(
        r"\(INSTANCE (\w+)\s+\(NET(.*?)\n\s+\)", work.read("traced.saif"), re.S
    ):
        traced[instance] = dict(re.findall(r"\((\w+) .*?\(TC (\d+)\)", body))
    differences = {
        (instance, pin): (ours.nets[net][0], int(traced[instance][pin]))
        for instance, pins in ours.instances.items()
        for pin, net in pins.items()
        # The tracer counts a pin that starts high as having risen.
        if int(traced[instance][pin]) - ours.nets[net][0] not in (0, 1)
    }
    assert not differences
    assert ours.pin_toggles > 100_000


def test_the_perf_row_traces_the_cycles_that_the_flow_counts(sky130):
    _, differing_pins = activity(str(FIXTURES / "toy_cipher"))
    assert differing_pins.value == 0
