"""One small design from RTL to GDS on sky130, and proof that its checks can fail."""

import json
import os
import shutil
from dataclasses import replace
from pathlib import Path

import klayout.db
import pytest

from aebench.catalog.design import load_design
from aebench.errors import DesignError
from aebench.hardening.context import Context
from aebench.hardening.layout import routing
from aebench.hardening.layout.placement import Aims, place
from aebench.hardening.settings import flow_settings
from aebench.hardening.synthesis import synthesise
from aebench.simulation import verification
from aebench.steps import File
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
    assert checks["hold_slack_ns"] >= 0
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
    assert (files / "layout.png").read_bytes().startswith(b"\x89PNG")


def test_without_netgen_lvs_is_recorded_as_not_run(sky130, tmp_path):
    programs = tmp_path / "bin"
    programs.mkdir()
    for folder in ("/usr/bin", "/bin"):
        for program in Path(folder).iterdir():
            if "netgen" not in program.name and not os.path.lexists(programs / program.name):
                (programs / program.name).symlink_to(program)
    record, result = bench(tmp_path, "route", PATH=programs)
    assert "netgen-lvs" in result.stderr
    assert (record["checks"]["lvs"], record["checks"]["lvs_errors"]) == ("not run", None)
    assert "netgen" not in record["provenance"]["tools"]


@pytest.fixture
def streamed(sky130, steps):
    design, settings = load_design(str(TOY)), flow_settings()
    context = Context.prepare(steps, settings, sky130, design.rtl, 1)
    best = synthesise(
        context, verification.Testbench.prepare(steps, design, 1).elaborated, None
    ).best
    aims = Aims(settings.layout.density, None, settings.layout.hold_margin_ns)
    routed = routing.route(
        context, place(context, best.netlist, best.area_um2, aims, "").layout, ""
    )
    return context, routed, routing.stream_out(context, routed)


def with_view(layout, name, path):
    return replace(layout, views={**layout.views, name: File.at(path)})


def test_a_wire_that_is_too_thin_fails_drc(streamed, tmp_path):
    context, routed, layout = streamed
    gds = klayout.db.Layout()
    gds.read(str(layout.views["gds"].path))
    met1 = gds.layer(68, 20)
    gds.top_cell().shapes(met1).insert(klayout.db.DBox(-10, -10, -5, -9.95))
    options = klayout.db.SaveLayoutOptions()
    options.gds2_write_timestamps = False
    gds.write(str(tmp_path / "thin.gds"), options)
    with pytest.raises(DesignError, match="DRC errors"):
        routing.sign_off(context, routed, with_view(layout, "gds", tmp_path / "thin.gds"))


def test_a_netlist_with_a_crossed_wire_fails_lvs(streamed, tmp_path):
    context, routed, layout = streamed
    netlist = shutil.copy(layout.views["pnl"].path, tmp_path / "crossed.v")
    text = netlist.read_text()
    assert "(key_i[0])" in text
    netlist.write_text(text.replace("(key_i[0])", "(key_i[1])", 1))
    with pytest.raises(DesignError, match="LVS errors"):
        routing.sign_off(context, routed, with_view(layout, "pnl", netlist))
