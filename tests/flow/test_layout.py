"""One small design from RTL to GDS on sky130, and proof that its checks can fail."""

import json
import shutil
from dataclasses import replace
from types import SimpleNamespace

import klayout.db
import pytest
from PIL import Image, ImageColor

from aebench.catalog.design import load_design
from aebench.engine.steps import File, Steps
from aebench.errors import DesignError
from aebench.locations import plain_path
from aebench.probes.modules.picture import CLOCK_COLOUR, COLOURS
from aebench.simulation import verification
from aebench.targets.asic.context import Context
from aebench.targets.asic.layout import placement, routing, search
from aebench.targets.asic.layout.placement import Aims, place
from aebench.targets.asic.layout.runner import Layout
from aebench.targets.asic.synthesis import synthesise
from aebench.targets.asic.timing.paths import measure_timing
from aebench.targets.registry import target_for
from support import FIXTURES, aebench

TOY = FIXTURES / "toy_cipher"


def bench(tmp_path, stage, **env):
    result = aebench("bench", TOY, "--stage", stage, cwd=tmp_path, **env)
    assert result.returncode == 0, result.stderr
    return json.loads((tmp_path / f"runs/sky130hd/{stage}/toy-cipher.json").read_text()), result


def test_a_design_is_routed_clean(sky130, tmp_path):
    synth, placed, routed = (bench(tmp_path, stage)[0] for stage in ("synth", "place", "route"))
    checks, metrics = routed["checks"], routed["metrics"]
    assert (checks["drc_errors"], checks["lvs_errors"], checks["antenna_violations"]) == (0, 0, 0)
    assert checks["lvs"] == "passed"
    assert set(checks["hold_slack_by_corner_ns"]) == {"typical", "slow", "fast"}
    assert {role: tuple(corner.values()) for role, corner in checks["corners"].items()} == {
        "typical": ("tt_025C_1v80", 1.8, 25),
        "slow": ("ss_100C_1v60", 1.6, 100),
        "fast": ("ff_n40C_1v95", 1.95, -40),
    }
    assert list(synth["checks"]["corners"]) == ["typical"]
    assert checks["hold_slack_ns"] >= 0
    for record in (synth, placed, routed):
        assert (
            record["checks"]["slew_violations"] == record["checks"]["capacitance_violations"] == 0
        )
    assert checks["annotated_pins"] == checks["total_pins"]
    assert {"librelane", "magic", "netgen", "klayout"} < set(routed["provenance"]["tools"])
    assert metrics["fmax_slow_mhz"] < 0.8 * metrics["fmax_mhz"]
    assert 0 < metrics["area_um2"] < metrics["die_area_um2"]

    assert placed["checks"]["drc_errors"] is None
    assert synth["metrics"]["power"]["clock_mw"] == 0 < placed["metrics"]["power"]["clock_mw"]
    for figure in ("area_um2", "fmax_mhz", "power_mw"):
        assert placed["metrics"][figure] == pytest.approx(metrics[figure], rel=0.15)

    files = tmp_path / "runs/sky130hd/route/toy-cipher.files"
    layout = klayout.db.Layout()
    layout.read(str(files / "layout.gds"))
    assert layout.top_cell().dbbox().area() == pytest.approx(metrics["die_area_um2"], rel=0.01)
    with Image.open(files / "layout.png") as picture:
        drawn = {colour for _, colour in picture.convert("RGB").getcolors(1 << 24)}
    assert set(map(ImageColor.getrgb, (COLOURS[0], CLOCK_COLOUR))) < drawn
    for m in (synth["metrics"], placed["metrics"], metrics):
        core, tree = m["modules"]
        assert (core["name"], tree["name"]) == ("toy_cipher", "clock tree")
        assert tree["power_mw"] == pytest.approx(m["power"]["clock_mw"], rel=1e-3)
        for figure in ("area_um2", "power_mw"):
            assert core[figure] + tree[figure] == pytest.approx(m[figure], rel=1e-5)


def test_a_requested_clock_is_met_or_the_one_reached_is_named(sky130, tmp_path):
    fmax_mhz = bench(tmp_path, "place")[0]["metrics"]["fmax_mhz"]
    slower, faster = (
        aebench("bench", TOY, "--stage", "place", "--clock", round(share * fmax_mhz), cwd=tmp_path)
        for share in (0.8, 3)
    )
    assert slower.returncode == 0, slower.stderr
    assert f"at {round(0.8 * fmax_mhz)}.0 MHz" in slower.stdout
    assert faster.returncode == 1
    assert "the fastest netlist found" in faster.stderr


@pytest.fixture
def synthesised(sky130, steps):
    design = load_design(str(TOY))
    flow = target_for(sky130.technology).flow("route")
    context = flow.extend(Context.prepare(steps, flow.synth.settings, sky130, design.rtl, 1))
    elaborated = verification.Testbench.prepare(steps, design, 1).elaborated
    return context, synthesise(context, elaborated, None)


def placed_plainly(context, synthesis, period_ns=None):
    best = synthesis.best
    return place(context, best.netlist, best.area_um2, Aims(0.7, period_ns, 0.05, 0.6), "")


@pytest.fixture
def streamed(synthesised):
    context, synthesis = synthesised
    routed = routing.route(context, placed_plainly(context, synthesis), "")
    finished = routing.finish(context, routed, "")
    return context, finished, routing.stream_out(context, finished)


def test_a_cache_with_a_space_in_its_name_gives_the_same_placement(synthesised, tmp_path):
    context, synthesis = synthesised
    (tmp_path / "my cache").mkdir()
    elsewhere = replace(
        context, steps=Steps(plain_path(tmp_path / "my cache"), context.steps.tools)
    )
    first, second = (
        placed_plainly(each, synthesis).layout.views["def"] for each in (context, elsewhere)
    )
    assert first.path != second.path
    assert first.digest == second.digest


def test_a_python_without_tkinter_gives_the_same_placement(synthesised, tmp_path):
    context, synthesis = synthesised
    (tmp_path / "tkinter.py").write_text("raise ImportError('no tkinter')")
    tools = context.steps.tools
    bare = replace(tools, environment={**tools.environment, "PYTHONPATH": str(tmp_path)})
    elsewhere = replace(context, steps=Steps(tmp_path / "steps", bare))
    first, second = (
        placed_plainly(each, synthesis).layout.views["def"] for each in (context, elsewhere)
    )
    assert first.path != second.path
    assert first.digest == second.digest


@pytest.mark.parametrize(
    ("names", "message"),
    [(["met1"], "needs metals of both directions"), (["met1", "m2"], "m2, which is no routing")],
)
def test_metals_that_cannot_be_routed_on_are_refused(names, message, synthesised):
    context, synthesis = synthesised
    usual = context.layout.routing
    wrong = usual.model_copy(update={"metals": dict.fromkeys(names, usual.metals["met1"])})
    changed = replace(context, layout=context.layout.model_copy(update={"routing": wrong}))
    with pytest.raises(DesignError, match=message):
        routing.route(changed, placed_plainly(context, synthesis), "")


def with_tries(context, tries):
    return replace(context, placement=context.placement.model_copy(update={"tries": tries}))


@pytest.mark.parametrize(
    ("metric", "message"),
    [
        ("aebench__routing_errors", "3 nets cannot be routed"),
        ("route__antenna_violation__count", "3 antenna"),
    ],
)
def test_violations_that_routing_reports_fail_the_design(metric, message, synthesised, monkeypatch):
    context, synthesis = synthesised
    real = Layout.metric
    monkeypatch.setattr(
        Layout, "metric", lambda self, name: real(self, name) + 3 * (name == metric)
    )
    with pytest.raises(DesignError, match=message):
        search.lay_out(with_tries(context, 1), synthesis, "route", None)


def test_a_congested_layout_is_tried_again_with_more_room(synthesised, monkeypatch):
    context, synthesis = synthesised
    placed = placed_plainly(context, synthesis)
    tried, unrouted = [], [1000, 2, 0]

    def same_placement(context, netlist, area_um2, aims, note):
        tried.append(aims)
        return replace(placed, density=aims.density)

    monkeypatch.setattr(search, "place", same_placement)
    monkeypatch.setattr(routing, "routing_errors", lambda routed: unrouted[len(tried) - 1])
    assert search.lay_out(context, synthesis, "place", None).timing.value.period_ns > 0
    shares = [1, 0.8**3, 0.8**4]
    assert [aims.row_share for aims in tried] == pytest.approx(shares)
    assert [aims.density / tried[0].density for aims in tried] == pytest.approx(shares)
    tried.clear()
    with pytest.raises(DesignError, match="2 nets cannot be routed at a density of"):
        search.lay_out(with_tries(context, 2), synthesis, "place", None)


def test_the_optimiser_leaves_the_blocked_rows_empty(synthesised):
    context, synthesis = synthesised
    best, aims = synthesis.best, Aims(0.35, None, 0.05, 0.6, row_share=0.5)
    rough = placement.place_roughly(context, best.netlist, best.area_um2, aims.density, "")
    _, bottom, _, height = map(float, rough.layout.file("rows.txt").path.read_text().split()[:4])
    lines = placement.optimise(context, rough, aims, "").file(placement.POSITIONS).path.read_text()
    places = {name: float(y) for name, _, y in map(str.split, lines.splitlines())}
    ports = rough.layout.file("ports.tsv").path.read_text().split()
    rows = {(y - bottom) // height for name, y in places.items() if name not in ports}
    assert len(rows) > 3
    assert {row % 2 for row in rows} == {0}


def test_the_clock_of_the_default_layout_can_be_asked_for(synthesised):
    context, synthesis = synthesised
    default = search.lay_out(context, synthesis, "place", None)
    asked = search.lay_out(context, synthesis, "place", default.timing.value.period_ns)
    assert asked.subject.netlist.digest == default.subject.netlist.digest


def test_missed_hold_fails_the_design(synthesised, monkeypatch):
    context, synthesis = synthesised
    placed = placed_plainly(context, synthesis)
    # Before hold repair, reset reaches the flip-flops within their removal time.
    assert synthesis.best.timing.value.hold_slack_ns < 0
    monkeypatch.setattr(search, "place", lambda *arguments: placed)
    timer = SimpleNamespace(titled=lambda title: lambda *arguments: synthesis.best.timing)
    monkeypatch.setattr(search, "measure_timing", timer)
    with pytest.raises(DesignError, match="hold is missed by"):
        search.lay_out(context, synthesis, "place", None)


@pytest.mark.parametrize("corner", ["slow", "fast"])
def test_a_limit_that_routed_wires_pass_is_tried_again_and_then_fails(
    corner, synthesised, streamed, monkeypatch, tmp_path
):
    context, synthesis = synthesised
    placed, shares = placed_plainly(context, synthesis), []
    extracted = streamed[1]
    view = f"spef:{context.layout.parasitics[corner]}"
    spef = extracted.views[view].path.read_text()
    assert "*C_UNIT 1 PF" in spef
    (tmp_path / "heavy.spef").write_text(spef.replace("*C_UNIT 1 PF", "*C_UNIT 100 PF"))
    heavy = with_view(extracted, view, tmp_path / "heavy.spef")

    def same_placement(context, netlist, area_um2, aims, note):
        shares.append(aims.limit_share)
        return placed

    monkeypatch.setattr(search, "place", same_placement)
    monkeypatch.setattr(routing, "finish", lambda *arguments: heavy)
    with pytest.raises(DesignError, match=rf"at \S+ is [\d.]+ \w+ in the {corner} corner at route"):
        search.lay_out(with_tries(context, 2), synthesis, "route", None)
    assert shares[0] > shares[1]


def test_a_wire_off_the_grid_fails_the_design(synthesised, streamed, monkeypatch, tmp_path):
    context, synthesis = synthesised
    box = klayout.db.DBox(-10, -10, -5, -9.001)
    askew = changed_gds(streamed[2], tmp_path / "askew.gds", lambda wires: wires.insert(box))
    monkeypatch.setattr(routing, "stream_out", lambda *arguments: askew)
    with pytest.raises(DesignError, match="off the manufacturing grid"):
        search.lay_out(context, synthesis, "route", None)


def test_parasitics_that_miss_a_net_are_refused(streamed, tmp_path):
    context, routed, _ = streamed
    whole = routed.views["spef:nom_*"].path.read_text()
    (tmp_path / "part.spef").write_text(whole[: whole.index("*D_NET", len(whole) // 2)])
    subject = context.subject(routed.views["nl"], File.at(tmp_path / "part.spef"))
    with pytest.raises(DesignError) as refusal:
        measure_timing(context.steps, subject)
    assert "the SPEF has no parasitics" in refusal.value.files["log"].read_text()


def changed_gds(layout, path, change):
    gds = klayout.db.Layout()
    gds.read(str(layout.views["gds"].path))
    change(gds.top_cell().shapes(gds.layer(68, 20)))  # Of met1.
    options = klayout.db.SaveLayoutOptions()
    options.gds2_write_timestamps = False
    gds.write(str(path), options)
    return with_view(layout, "gds", path)


def with_view(layout, name, path):
    return replace(layout, views={**layout.views, name: File.at(path)})


def test_a_wire_that_is_too_thin_fails_drc(streamed, tmp_path):
    context, routed, layout = streamed
    sliver = klayout.db.DBox(-10, -10, -5, -9.95)
    thin = changed_gds(layout, tmp_path / "thin.gds", lambda wires: wires.insert(sliver))
    with pytest.raises(DesignError, match="DRC errors"):
        routing.sign_off(context, routed, thin)


def test_a_gds_with_a_short_fails_lvs(streamed, tmp_path):
    context, _, layout = streamed
    bar = klayout.db.DBox(30, 20, 31, 50)
    shorted = changed_gds(layout, tmp_path / "short.gds", lambda wires: wires.insert(bar))
    with pytest.raises(DesignError, match="LVS errors"):
        routing.check_connections(context, shorted)


def test_a_netlist_with_a_crossed_wire_fails_lvs(streamed, tmp_path):
    context, routed, layout = streamed
    netlist = shutil.copy(layout.views["pnl"].path, tmp_path / "crossed.v")
    text = netlist.read_text()
    assert "(key_i[0])" in text
    netlist.write_text(text.replace("(key_i[0])", "(key_i[1])", 1))
    with pytest.raises(DesignError, match="LVS errors"):
        routing.sign_off(context, routed, with_view(layout, "pnl", netlist))
