"""Liberty's limits and the manufacturing grid: planted violations, and what the flow does then."""

import shutil
from dataclasses import replace

import klayout.db
import pytest

from aebench.catalog.design import load_design
from aebench.engine.steps import File
from aebench.errors import DesignError
from aebench.simulation import verification
from aebench.targets.asic import synthesis
from aebench.targets.asic.context import Context
from aebench.targets.asic.layout.grid import check_grid
from aebench.targets.asic.netlist.liberty import Group
from aebench.targets.asic.netlist.netlist import Instance, Netlist, Terminal
from aebench.targets.asic.optimiser.elements import Elements
from aebench.targets.asic.optimiser.graph import Graph
from aebench.targets.asic.optimiser.limits import tighten_limits
from aebench.targets.asic.pdk import Pdk
from aebench.targets.asic.settings import flow_settings
from aebench.targets.asic.timing.limits import limits_passed
from aebench.targets.asic.timing.paths import measure_timing
from aebench.targets.registry import load_technology
from support import FIXTURES, TINY_PDK

DESIGN = load_design(str(FIXTURES / "toy_cipher"))
TECHNOLOGY = load_technology(str(TINY_PDK / "tiny.toml"))
LIBERTY = (TINY_PDK / "tiny/tiny.lib").read_text()

# By tiny.lib, Q drives 12 fF with a slew of 0.08 ns, and the period is 0.503 ns.
DIVIDER = """
module toy_cipher (clk_i, rst_ni, q);
  input clk_i; input rst_ni; output q; wire d;
  DFFR ff (.CK(clk_i), .D(d), .RN(rst_ni), .Q(q));
  INV inverter (.A(q), .Y(d));
endmodule
"""


def limited(direction, attribute, text=LIBERTY):
    """The library, with an attribute added to every pin of that direction."""
    return text.replace(f"direction : {direction};", f"direction : {direction}; {attribute}")


@pytest.fixture
def context_with(steps, tmp_path):
    def prepare(liberty):
        root = shutil.copytree(TINY_PDK, tmp_path / "pdk")
        (root / "tiny/tiny.lib").write_text(liberty)
        pdk = Pdk(TECHNOLOGY, root)
        return Context.prepare(steps, flow_settings().synthesis, pdk, DESIGN.rtl, 1)

    return prepare


def divider_timing(context, tmp_path):
    (tmp_path / "divider.v").write_text(DIVIDER)
    return measure_timing(context.steps, context.subject(File.at(tmp_path / "divider.v"))).value


@pytest.mark.parametrize(
    ("direction", "attribute", "found"),
    [
        ("output", "max_transition : 0.07;", ("slew", "ff/Q", 0.08, 0.07)),
        ("input", "max_transition : 0.07;", ("slew", "inverter/A", 0.08, 0.07)),
        ("output", "max_capacitance : 0.01;", ("capacitance", "ff/Q", 0.012, 0.01)),
    ],
)
def test_a_pin_past_its_limit_is_found(direction, attribute, found, context_with, tmp_path):
    timing = divider_timing(context_with(limited(direction, attribute)), tmp_path)
    (violation,) = timing.violations
    assert (violation.kind, violation.pin) == found[:2]
    assert (violation.value, violation.limit) == pytest.approx(found[2:], rel=0.02)
    error = str(limits_passed({"typical": (), "slow": timing.violations}, "route"))
    for word in (*found[:2], "slow corner", f"limit is {found[3]}"):
        assert word in error


def test_the_driver_of_an_input_port_has_limits_too(context_with, tmp_path):
    buffer = 'function : "A";'
    liberty = LIBERTY.replace(buffer, f"{buffer} max_capacitance : 0.001; max_transition : 0.021;")
    timing = divider_timing(context_with(liberty), tmp_path)
    assert {(v.kind, v.pin) for v in timing.violations} >= {
        ("slew", "rst_ni"),
        ("capacitance", "rst_ni"),
    }


@pytest.mark.parametrize(("width_ns", "period_ns"), [(0.2, 0.503), (0.4, 0.8)])
def test_the_period_respects_the_least_pulse_width(width_ns, period_ns, context_with, tmp_path):
    check = f"""timing () {{
        related_pin : "CK"; timing_type : min_pulse_width;
        rise_constraint (scalar) {{ values ("0.1"); }}
        fall_constraint (scalar) {{ values ("{width_ns}"); }}
    }}"""
    liberty = LIBERTY.replace("clock : true;", f"clock : true; {check}")
    timing = divider_timing(context_with(liberty), tmp_path)
    assert timing.pulse_period_ns == pytest.approx(2 * width_ns, abs=0.0011)
    assert timing.period_ns == timing.register_period_ns == pytest.approx(period_ns, abs=0.0011)


def synthesised(context):
    elaborated = verification.Testbench.prepare(context.steps, DESIGN, 1).elaborated
    return synthesis.synthesise(context, elaborated, None).best


TIGHT = limited("output", "max_capacitance : 0.02; max_transition : 0.12;")


def test_synthesis_repairs_what_passes_a_limit(context_with, steps):
    plain = Pdk(TECHNOLOGY, TINY_PDK)
    free = synthesised(Context.prepare(steps, flow_settings().synthesis, plain, DESIGN.rtl, 1))
    context = context_with(TIGHT)
    unrepaired = measure_timing(steps, context.subject(free.netlist)).value.violations
    assert {violation.kind for violation in unrepaired} == {"slew", "capacitance"}
    assert synthesised(context).violations == ()


def test_synthesis_tries_again_with_more_margin(context_with):
    context = context_with(TIGHT)
    lax = {
        name: getattr(context.settings, name).model_copy(update={"limit_share": 1.5})
        for name in ("trial", "finish")
    }
    context = replace(context, settings=context.settings.model_copy(update=lax))
    assert synthesised(context).violations == ()
    assert any("with margin" in usage.step for usage in context.steps.done.values())


def test_a_limit_that_cannot_be_kept_fails_the_design(context_with):
    context = context_with(limited("output", "max_capacitance : 0.005;"))  # Below a port's load.
    with pytest.raises(DesignError, match=r"capacitance at \S+ is .* typical .* limit is 0.005 pF"):
        synthesised(context)


def elements_of(liberty, context, path):
    path.write_text(liberty)
    return Elements(Group.read(path), context.library, TECHNOLOGY)


def test_a_slower_corner_tightens_the_optimisers_limits(context_with, tmp_path):
    context = context_with(LIBERTY)
    typical = limited("output", "max_capacitance : 0.2; max_transition : 1;")
    slow = limited("output", "max_capacitance : 0.1; max_transition : 0.9;")
    slow = slow.replace('"0.02, 6.02", "0.02, 6.02"', '"0.04, 12.04", "0.04, 12.04"')  # NAND2's.
    typical, slow = (elements_of(text, context, tmp_path / "a.lib") for text in (typical, slow))
    tighten_limits(typical, [slow])
    limits = {t.element.cell: (t.max_load_pf, t.max_slew_ns) for t in reversed(typical.all)}
    assert limits["NAND2"] == pytest.approx((0.1, 0.45))
    assert limits["INV"] == limits["port"] == pytest.approx((0.1, 0.9))


def test_sizes_of_a_flip_flop_have_their_pins_in_one_order(context_with, tmp_path):
    start, end = LIBERTY.index("  cell (DFFR)"), LIBERTY.rindex("}")
    cell = LIBERTY[start:end].replace("cell (DFFR)", "cell (DFFR2)")
    d, reset, q = (cell.index(f"    pin ({name})") for name in ("D", "RN", "Q"))
    liberty = LIBERTY[:end] + cell[:d] + cell[reset:q] + cell[d:reset] + cell[q:] + "}\n"
    elements = elements_of(liberty, context_with(liberty), tmp_path / "a.lib").all
    first, second = (
        [(t.element.inputs, t.element.output, t.family) for t in elements if t.element.cell == name]
        for name in ("DFFR", "DFFR2")
    )
    assert first == second
    assert len(first) == 3


def test_only_ports_that_lead_to_a_reset_pin_are_timed_as_delayed(context_with, tmp_path):
    recovery = "timing_type : recovery_rising;"
    removal = """timing_type : removal_rising; rise_constraint (scalar) { values ("0.3"); } }
        timing () { related_pin : "CK"; """
    liberty = LIBERTY.replace(recovery, removal + recovery)
    timed = elements_of(liberty, context_with(LIBERTY), tmp_path / "a.lib")
    timed.add_reset_port(0.5)
    elements = [each.element for each in timed.all]
    names = ("clk_i", "d_i", "rst_i")
    netlist = Netlist(
        "top",
        tuple(Terminal(name, name, True, net) for net, name in enumerate(names, 2)),
        (
            Instance("inverter", "INV", {"A": 4, "Y": 5}),
            Instance("ff", "DFFR", {"CK": 2, "D": 3, "RN": 5, "Q": 6}),
        ),
    )
    ports = Graph(netlist, elements, {}).text().splitlines()[-3:]
    delays = [timed.all[int(line.split()[0])].worst((0, 0, 0), 0, 0)[0] for line in ports]
    assert delays == pytest.approx([0, 0, 0.5])


@pytest.mark.parametrize(
    ("corner_nm", "place_nm", "fault"),
    [(100, 2000, None), (102, 2000, "layer 68/20 in leaf"), (100, 2001, "leaf in top")],
)
def test_a_shape_or_a_cell_off_the_grid_fails(corner_nm, place_nm, fault, steps, tmp_path):
    layout = klayout.db.Layout()
    top, leaf = layout.create_cell("top"), layout.create_cell("leaf")
    leaf.shapes(layout.layer(68, 20)).insert(klayout.db.Box(0, 0, corner_nm, 500))
    top.insert(klayout.db.CellInstArray(leaf.cell_index(), klayout.db.Trans(0, place_nm)))
    gate = layout.create_cell("gate")  # Of the library, whose inside is not checked.
    gate.shapes(layout.layer(122, 16)).insert(klayout.db.Box(0, 0, 103, 500))
    top.insert(klayout.db.CellInstArray(gate.cell_index(), klayout.db.Trans(0, 0)))
    layout.write(str(tmp_path / "a.gds"))
    (tmp_path / "a.lef").write_text("MANUFACTURINGGRID 0.005 ;\nMACRO gate\nEND gate\n")
    files = File.at(tmp_path / "a.gds"), (File.at(tmp_path / "a.lef"),)
    if fault:
        with pytest.raises(DesignError, match=f"grid of 0.005 µm; the first is {fault}"):
            check_grid(steps, *files)
    else:
        assert check_grid(steps, *files).files == {}
