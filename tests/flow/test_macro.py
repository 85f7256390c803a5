"""A routed core's views, as a larger design uses them."""

import json
import re
import shutil
from types import SimpleNamespace

import pytest

from aebench.engine.steps import File
from aebench.targets.asic.hardened import Hardened
from aebench.targets.asic.layout.macro import timing_model
from aebench.targets.asic.layout.timing_model import Outline
from aebench.targets.asic.netlist.liberty import Group
from aebench.targets.asic.netlist.library import read_library
from aebench.targets.asic.timing.constraints import Constraints
from aebench.targets.asic.timing.paths import measure_timing
from aebench.targets.asic.timing.sta import Subject
from macros import lay_out_parent, port_slacks
from support import FIXTURES, aebench

HARSH = (
    "set_load 0.025 [all_outputs];"
    "set_driving_cell -lib_cell sky130_fd_sc_hd__inv_1 [all_inputs -no_clocks]"
)


@pytest.fixture(scope="module")
def routed(sky130, tmp_path_factory):
    """The run of test_layout.py, whose steps are cached."""
    folder = tmp_path_factory.mktemp("routed")
    result = aebench("bench", FIXTURES / "toy_cipher", cwd=folder)
    assert result.returncode == 0, result.stderr
    record = folder / "runs/sky130hd/route/toy-cipher.json"
    return json.loads(record.read_text())["metrics"], record.with_suffix(".files")


def test_the_macro_has_the_times_of_the_record(routed, sky130, tmp_path):
    metrics, files = routed
    flat, _ = port_slacks(sky130, files, tmp_path, as_macro=False)
    macro, log = port_slacks(sky130, files, tmp_path, as_macro=True)
    assert len(flat) > 80
    assert macro == pytest.approx(flat, abs=0.01)
    assert "VIOLATED" not in log

    period_ns = 1000 / metrics["fmax_mhz"]
    faster = f"create_clock -name clock -period {period_ns - 0.002} clk_i"
    _, log = port_slacks(sky130, files, tmp_path, as_macro=True, changes=faster)
    assert re.search(rf"core/clk_i +\S+ +{period_ns:.4f} +-0.0020 \(VIOLATED\)", log)


def test_a_parent_is_placed_powered_routed_and_timed(routed, sky130, tmp_path):
    metrics, files = routed
    violations, slack_ns = lay_out_parent(sky130, files, tmp_path)
    assert violations == 0
    assert abs(slack_ns) < 1000 / metrics["fmax_mhz"]
    (cell,) = Group.read(files / "layout.lib").groups("cell")
    assert cell.number("area") == pytest.approx(metrics["die_area_um2"])
    assert {pin.name for pin in cell.groups("pg_pin")} == {"VPWR", "VGND"}
    assert re.search(
        r"OBS.*LAYER met1.*LAYER met2.*LAYER met3", (files / "layout.lef").read_text(), re.DOTALL
    )


def test_the_powered_netlist_is_the_records_with_supplies(routed):
    plain, powered = ((routed[1] / name).read_text() for name in ("netlist.v", "netlist.powered.v"))
    cells = re.findall(r"sky130\w+ \S+", plain)
    assert sorted(re.findall(r"sky130\w+ \S+", powered)) == sorted(cells)
    assert powered.count(".VPWR(VPWR)") == powered.count(".VGND(VGND)") == len(cells) > 0


def short_wires(netlist, library):
    """A SPEF file in which each net is a star."""
    ends = {}
    for way, port in re.findall(r"(in|out)put (\w+);", netlist):
        ends[port] = [f"*P {port} {way[0].upper()}"]
    for cell, name, pins in re.findall(r"(sky130\w+) (\w+) (.*)", netlist):
        for pin, net in re.findall(r"\.(\w+)\((\w+)\)", pins):
            way = "I" if pin in library.cells[cell].inputs else "O"
            ends.setdefault(net, []).append(f"*I {name}:{pin} {way}")
    lines = ['*SPEF "ieee 1481-1999"', '*DESIGN "paths"', '*DATE ""', '*VENDOR ""', '*PROGRAM ""']
    lines += ['*VERSION ""', '*DESIGN_FLOW ""', "*DIVIDER /", "*DELIMITER :", "*BUS_DELIMITER []"]
    lines += ["*T_UNIT 1 NS", "*C_UNIT 1 FF", "*R_UNIT 1 OHM", "*L_UNIT 1 HENRY"]
    for net, pins in ends.items():
        lines += [f"*D_NET {net} 2", "*CONN", *pins, "*CAP", f"1 {net}:1 2", "*RES"]
        lines += [f"{n} {net}:1 {pin.split()[1]} 10" for n, pin in enumerate(pins, 1)]
        lines.append("*END")
    return "\n".join(lines) + "\n"


def test_every_kind_of_path_is_in_the_model(sky130, steps, tmp_path):
    library, netlist = read_library(steps, sky130), tmp_path / "netlist.v"
    shutil.copy(FIXTURES / "macro/paths.v", netlist)
    (tmp_path / "parasitics.spef").write_text(short_wires(netlist.read_text(), library))
    constraints = Constraints(
        clock_port="clk",
        reset_port="",
        both_edges=True,
        driver=sky130.technology.driver,
        output_load=library.output_load_pf,
        wire_load="",
    )
    files = map(File.at, (netlist, tmp_path / "parasitics.spef"))
    subject = Subject(sky130.liberty["typical"], sky130.lefs, constraints, "paths", *files)
    timing = measure_timing(steps, subject)
    context = SimpleNamespace(steps=steps, pdk=sky130, library=library, constraints=constraints)
    model = timing_model(context, Hardened(subject, timing), Outline(area_um2=1, supplies={}))
    shutil.copy(model.path, tmp_path / "layout.lib")
    pins = re.findall(r"(in|out)put (\w+);", netlist.read_text())
    pins = "".join(f"PIN {name} DIRECTION {way.upper()}PUT ; END {name}\n" for way, name in pins)
    lef = f"VERSION 5.8 ;\nMACRO paths CLASS BLOCK ; SIZE 1 BY 1 ;\n{pins}END paths\nEND LIBRARY\n"
    (tmp_path / "layout.lef").write_text(lef)
    (tmp_path / "constraints.sdc").write_text(constraints.sdc(4, timing.value.io_latency_ns))

    flat, macro = (
        port_slacks(sky130, tmp_path, tmp_path, as_macro=each, changes=HARSH)[0]
        for each in (False, True)
    )
    # A plain timer misses the paths through the latch that no clock opens.
    assert {port for port, _ in macro.keys() - flat.keys()} == {"enable", "through"}
    assert macro["data", "max"] == macro["through", "max"] < flat.pop(("data", "max"))
    # So it does those through the clear.
    assert macro["clear", "max"] < flat.pop(("clear", "max")) - 0.3
    assert macro["cleared", "min"] < flat.pop(("cleared", "min")) - 0.1

    # The open latch lends the input half of the time by which the clock is slower than Fmax.
    assert flat.pop(("late", "max")) == 0
    assert macro["late", "max"] == pytest.approx((4 - timing.value.period_ns) / 2, abs=0.03)
    del flat["passed", "max"]  # The model leaves out the time that it has borrowed.
    assert {key: macro[key] for key in flat} == pytest.approx(flat, abs=0.01)
