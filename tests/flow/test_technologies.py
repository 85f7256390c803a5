"""The technologies beside sky130, and what fits a new one."""

import json
import os
import re
from fnmatch import filter as matching

import pytest
from scripts.fit_metals import fit_metals, wire_lengths
from scripts.fit_wires import Parasitics, Sample, fit, total_kilohms

from aebench.campaign.request import requested_jobs
from aebench.engine.limits import StepLimits
from aebench.errors import RequestError
from aebench.locations import PACKAGE
from aebench.targets import cells
from aebench.targets.asic.netlist.liberty import Group
from aebench.targets.asic.optimiser.tables import Tables
from aebench.targets.asic.pdk import find_pdk
from aebench.targets.registry import load_technology
from aebench.toolchain.tcl import assignments
from macros import lay_out_parent, port_slacks
from support import FIXTURES, TINY_PDK, aebench, run_tool

TOY = FIXTURES / "toy_clocks"
slow = pytest.mark.skipif(
    not os.environ.get("AEBENCH_TEST_PDKS"), reason="takes minutes; set AEBENCH_TEST_PDKS=1"
)


def at_hand(name):
    try:
        pdk = find_pdk(load_technology(name))
    except RequestError:
        pdk = None
    return pdk or pytest.skip(f"no {name} PDK")


@pytest.mark.parametrize(("tech", "stage"), [("gf180mcu", "route"), ("ihp-sg13g2", "place")])
def test_the_default_stage_is_the_last_that_can_run(tech, stage):
    (job,) = requested_jobs(
        [str(TOY)],
        study_name=None,
        tech=tech,
        stage=None,
        clocks_mhz=[],
        seeds=[1],
        glitch=True,
        limits=StepLimits(),
    )
    assert job.stage == stage


def test_a_route_that_cannot_be_checked_is_refused_at_once(tmp_path):
    result = aebench(
        "bench", TOY, "--tech=ihp-sg13g2", "--stage=route", cwd=tmp_path, PDK_ROOT=tmp_path
    )
    assert result.returncode == 2
    assert "add `--stage place`" in result.stderr
    assert "Magic 8.3.573" in " ".join(result.stderr.split())
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", ["gf180mcu", "ihp-sg13g2"])
def test_a_technology_names_only_cells_that_exist_and_counts_no_filler(name):
    pdk = at_hand(name)
    technology, lef = pdk.technology, pdk.lefs[-1].path.read_text()
    classes = dict(re.findall(r"(?ms)^MACRO (\S+).*?CLASS ([\w ]+?) *;", lef))
    named = [technology.nand, technology.driver, technology.layout.librelane["CTS_ROOT_BUFFER"]]
    for pattern in (*named, *technology.physical, *technology.dont_use):
        assert matching(classes, pattern), pattern
    fillers = [
        cell for cell in classes if re.search("SPACER|WELLTAP|ENDCAP", classes[cell].upper())
    ]
    assert fillers
    assert all(map(technology.is_physical, fillers))


def test_an_instantiated_cell_has_its_own_pdk_downloaded(monkeypatch):
    monkeypatch.setattr(cells, "find_pdk", lambda technology: None)
    monkeypatch.setattr(cells, "obtain_pdk", lambda technology, announce: technology.name)
    assert list(cells._pdks(["SG13G2_NAND2_1"], None)) == ["ihp-sg13g2"]
    assert list(cells._pdks(["gf180mcu_fd_sc_mcu7t5v0__inv_1"], None)) == ["gf180mcu"]
    assert not list(cells._pdks(["my_module"], None))


def test_a_wire_load_model_in_ohms_is_converted(tmp_path):
    (tmp_path / "a.lib").write_text(
        'library (a) { pulling_resistance_unit : "1ohm"; default_wire_load : w;'
        "wire_load (w) { capacitance : 0.5; resistance : 30; slope : 1; fanout_length (1, 2); } }\n"
    )
    assert Tables(Group.read(tmp_path / "a.lib"), 1).wire_loads()[1] == pytest.approx((1, 0.06))


def test_estimated_wires_are_in_kilohms_whatever_the_librarys_unit(tmp_path):
    pdk = at_hand("gf180mcu")
    tiny = (TINY_PDK / "tiny/tiny.lib").read_text()
    assert '"1kohm"' in tiny
    (tmp_path / "ohms.lib").write_text(tiny.replace('"1kohm"', '"1ohm"'))
    (tmp_path / "wire.def").write_text(
        "VERSION 5.8 ;\nDESIGN wire ;\nUNITS DISTANCE MICRONS 1000 ;\n"
        "DIEAREA ( 0 0 ) ( 200000 9000 ) ;\nPINS 2 ;\n"
        "- a + NET a + DIRECTION INPUT + LAYER Metal3 ( 0 0 ) ( 50 50 ) + FIXED ( 0 0 ) N ;\n"
        "- y + NET a + DIRECTION OUTPUT + LAYER Metal3 ( 0 0 ) ( 50 50 ) + FIXED ( 100000 0 ) N ;\n"
        "END PINS\nNETS 1 ;\n- a ( PIN a ) ( PIN y ) ;\nEND NETS\nEND DESIGN\n"
    )
    paths = {"lef": pdk.lefs[0].path, "wires": PACKAGE / "targets/asic/layout/tcl/wires.tcl"}
    (tmp_path / "script.tcl").write_text(
        f"{assignments(paths)}read_liberty ohms.lib; read_lef $lef; read_def wire.def\n"
        "set env(AEBENCH_WIRE_RESISTANCE) 0.002; set env(AEBENCH_WIRE_CAPACITANCE) 0.001\n"
        "source $wires; estimate_parasitics -placement -spef_file wire.spef\n"
    )
    run_tool(["openroad", "script.tcl"], tmp_path)
    assert total_kilohms((tmp_path / "wire.spef").read_text()) == pytest.approx(0.2, rel=0.02)


def test_the_fit_finds_the_values_behind_known_wires():
    shapes = {"a": (10, 1), "b": (40, 2), "c": (50, 7)}  # Length and sinks.

    def wires(per_um, per_pin):
        nets = {net: (pins, per_um * um + per_pin * pins) for net, (um, pins) in shapes.items()}
        return Parasitics(nets=nets, kilohms=0.5, clock_slew_ns=0.2)

    assert fit([Sample(wires(0.7, 0), wires(0.3, 0.2))], 0.7) == pytest.approx(
        {
            "wire_kohm_per_um": 0.005,
            "wire_pf_per_um": 0.32,
            "wire_pf_per_pin": 0.2,
            "clock_slew_ns": 0.2,
        }
    )


def benched(tech, stage, folder):
    result = aebench("bench", TOY, "--tech", tech, cwd=folder)
    assert result.returncode == 0, result.stderr
    path = folder / f"runs/{tech}/{stage}/toy-clocks.json"
    record = json.loads(path.read_text())
    assert record["checks"]["equivalence"] == "proved"
    assert record["checks"]["hold_slack_ns"] >= 0
    assert (record["metrics"]["flip_flops"], record["metrics"]["latches"]) == (31, 11)
    return record, path.with_suffix(".files")


@slow
def test_latches_and_clock_gates_are_routed_clean_on_gf180mcu(tmp_path):
    pdk = at_hand("gf180mcu")
    record, files = benched("gf180mcu", "route", tmp_path)
    checks = record["checks"]
    assert (checks["drc_errors"], checks["lvs_errors"], checks["antenna_violations"]) == (0, 0, 0)
    assert lay_out_parent(pdk, files, tmp_path)[0] == 0
    flat, macro = (port_slacks(pdk, files, tmp_path, as_macro=each)[0] for each in (False, True))
    # It leads to a clock gate's latch, and the model lets it borrow no time.
    assert macro.pop(("in_valid_i", "max")) < flat.pop(("in_valid_i", "max")) + 0.02
    assert macro == pytest.approx(flat, abs=0.02)


@slow
def test_latches_and_clock_gates_are_placed_on_ihp(tmp_path):
    at_hand("ihp-sg13g2")
    assert benched("ihp-sg13g2", "place", tmp_path)[0]["metrics"]["power"]["clock_mw"] > 0


ROUTED = """UNITS DISTANCE MICRONS 1000 ;
TRACKS Y 0 DO 99 STEP 400 LAYER m1 ;
NETS 5 ;
- a ( u A ) + ROUTED m1 ( 0 400 ) ( 10000 * ) NEW m1 ( 0 400 ) V12 ;
- b ( u B ) + ROUTED m1 ( 6000 800 ) ( 12000 * ) NEW m1 ( 6000 800 ) RECT ( 0 0 9 9 ) ;
- c ( u C ) + ROUTED m1 ( 9000 1200 ) ( 11000 * ) ;
- d ( u D ) + ROUTED m1 ( 0 8000 ) ( 5000 * ) ;
- e ( u E ) + ROUTED m1 ( 0 9600 ) ( 3000 * ) NEW m1 ( 0 9600 ) V12 NEW m1 ( 3000 9600 ) V12 ;
END NETS
"""


def test_a_metals_capacitances_are_found_again_from_routed_wires():
    lengths = wire_lengths(ROUTED, ["m1"])
    assert lengths == {
        "a": [10, 4, 1, 1],
        "b": [6, 6, 0, 0],
        "c": [2, 2, 1, 0],
        "d": [5, 0, 0, 0],
        "e": [3, 0, 0, 2],
    }
    picofarads = {
        net: (0.1 * own + 0.04 * near + 0.02 * far + 0.03 * vias) / 1000
        for net, (own, near, far, vias) in lengths.items()
    }
    fitted = fit_metals([(ROUTED, picofarads)], ["m1"])
    assert fitted == {"m1": [0.1, 0.04, 0.02], "via_ff": [0.03]}
