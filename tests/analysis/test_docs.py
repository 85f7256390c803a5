"""The tables that `make report` writes into the README and the docs."""

import re
import runpy

import pytest

from aebench.cli.records import marked
from aebench.cli.studies import study_to_report
from aebench.errors import RequestError
from aebench_analysis import read_results
from support import ROOT
from synthetic import write

script = runpy.run_path(str(ROOT / "scripts/fill_docs.py"))


def block(request, folder):
    """The rows that a block gets, below its heading."""
    page = f"Before\n<!-- figures: {request} -->\n| old |\n<!-- end -->\nAfter\n"
    lines = script["filled"](page, read_results(folder)).splitlines()
    assert [lines[0], lines[-1]] == ["Before", "After"]
    return [line.strip("| ").split(" | ") for line in lines[4:-2]]


def test_a_headline_has_the_figures_of_its_stage(tmp_path):
    write(tmp_path, "a", area=1.0)
    write(tmp_path, "a", stage="route", area=12.0, fmax=250.0, cycles=10, power=4.0)
    ((name, sizes, *figures),) = block("headline route a", tmp_path)
    assert (name, sizes) == ("`a`", "128/96/128")
    assert [float(figure) for figure in figures] == [12, 250, 480, 3200, 4, 800]


def test_built_in_designs_and_outside_cores_have_their_own_tables(tmp_path):
    source = {"authors": ["A. | B", "C"], "address": "https://example.org/x", "commit": "ab" * 20}
    source |= {"patched": True, "changed": ["top.v"]}
    write(tmp_path, "gcm", built_in=True, area=8)
    write(tmp_path, "gcm@lwc", built_in=True, interface="lwc")
    write(tmp_path, "theirs", built_in=False, source=source, checks={"waived": ["stalls"]})
    figures = ["128/96/128", "stream", "8", "200", "10", "2560", "320", "4", "2.734"]
    assert block("designs synth", tmp_path) == [["`gcm`", *figures]]
    assert [row[0] for row in block("designs synth *@lwc", tmp_path)] == ["`gcm@lwc`"]
    ((name, *_, notes),) = block("outside synth", tmp_path)
    assert (name, notes) == ("`theirs`", "fails stalls (waived), patched")
    assert block("sources synth their*", tmp_path) == [
        ["`theirs`", r"A. \| B, C", "https://example.org/x", "ab" * 6, "patched in top.v"]
    ]


def test_our_finalists_stand_against_their_peers(tmp_path):
    for theirs, ours in study_to_report("finalists").plan.pairs:
        write(tmp_path, theirs, area=10.0)
        write(tmp_path, ours, area=8.0)
    assert block("against finalists synth", tmp_path)[-1] == [
        *("`xoodyak@lwc`", "320", "`mella-xoodyak`", "256", "1.250")
    ]


def test_any_columns_of_any_technology(tmp_path):
    write(tmp_path, "a", tech="xc6v", luts=1234, block_rams=2)
    assert block("columns xc6v synth luts,block_rams a", tmp_path) == [["`a`", "1234", "2"]]


def test_noise_is_the_worst_seed_over_the_best(tmp_path):
    for seed, area in enumerate((10.0, 10.5, 10.2), 1):
        write(tmp_path, "a", seed=seed, area=area)
    assert block("noise synth a", tmp_path) == [
        ["`a`", "3", "5.0%", "0.0%", "5.0%", "0.0%", "0.0%"]
    ]


def test_the_spread_of_an_fpgas_placements(tmp_path):
    for name, clocks in {"a": (100, 102), "b": (110, 100), "c": (100, 103), "d": (50,)}.items():
        for seed, fmax in enumerate(clocks, 1):
            write(tmp_path, name, tech="ecp5", stage="route", luts=100, seed=seed, fmax=fmax)
    assert block("placements ecp5", tmp_path) == [["3", "2", "2.0%", "3.0%", "10.0%"]]


def test_the_forecast_names_who_misses_it(tmp_path):
    for name, fmax in {"a": 200.0, "b": 204.0, "c": 240.0}.items():
        write(tmp_path, name, stage="place", fmax=fmax)
        write(tmp_path, name, stage="route", fmax=200.0)
    write(tmp_path, "only-routed", stage="route")
    write(tmp_path, "two-flows", stage="place", provenance={"flow_sha256": "1" * 64})
    write(tmp_path, "two-flows", stage="route")
    area, fmax, _ = block("forecast", tmp_path)
    assert area[2:] == ["3", "1.00", "1.00", "1.00", "None"]
    assert fmax[2:] == ["3", "1.00", "1.02", "1.20", "`c`"]


def test_the_routes_name_the_emptiest_and_the_costliest(tmp_path):
    for name, (share, seconds, megabytes) in {"a": (0.7, 90, 512), "b": (0.5, 30, 2048)}.items():
        steps = [{"step": "Route", "seconds": seconds, "peak_memory_mb": megabytes}] * 2
        write(tmp_path, name, stage="route", utilisation=share, provenance={"steps": steps})
    assert [row[2:] for row in block("routes", tmp_path)] == [
        ["0.60"],
        ["0.50", "`b`"],
        ["3.00", "`a`"],
        ["2.00", "`b`"],
    ]


def test_the_times_name_the_longest_proof_and_the_dearest_glitches(tmp_path):
    def write_steps(design, seconds):
        steps = [{"step": s, "seconds": n, "peak_memory_mb": 1} for s, n in seconds.items()]
        write(tmp_path, design, provenance={"steps": steps})

    usual = {"Map to cells": 76, "Prove the netlist": 4, "Compile the delay simulator": 1}
    usual |= {"Write the delays": 1, "Simulate a sample with delays": 1}
    for design in study_to_report("survey").designs:
        write_steps(design, usual | {"Compute power with glitches": 1})
    write_steps("aes-128", usual | {"Compute power with glitches": 17})
    write_steps("gcm-aes128", usual | {"Compute power with glitches": 17, "Prove the netlist": 9})
    assert [row[2:] for row in block("times survey synth", tmp_path)] == [
        ["9.00", "`gcm-aes128`"],
        ["25.00", "`aes-128`"],
    ]
    write_steps("aes-128", usual)
    with pytest.raises(RequestError, match="aes-128 lacks the step 'Compute power with glitches'"):
        block("times survey synth", tmp_path)


def test_a_table_about_the_flow_leaves_out_stale_routes(tmp_path):
    for name in ("old", "new"):
        write(tmp_path, name, stage="place", fmax=300.0 if name == "old" else 200.0)
        write(tmp_path, name, stage="route", fmax=200.0)
    results = read_results(tmp_path).marked(stale=lambda record: ["RTL"] * (record.design == "old"))
    assert script["forecast"](results)[2][2:] == ["1", "1.00", "1.00", "1.00", "None"]


def test_picks_rank_the_designs(tmp_path):
    for name, area in {"large": 9.0, "small": 3.0, "middle": 5.0}.items():
        write(tmp_path, name, area=area)
    goal, *cells = block("picks synth", tmp_path)[0]
    assert goal == "Least area"
    assert [cell.split("`")[1] for cell in cells] == ["small", "middle", "large"]


def test_picks_mark_a_tie_and_the_kind_of_power(tmp_path):
    for name, area in {"a": 3.0, "b": 3.02, "c": 5.0}.items():
        write(tmp_path, name, area=area, activity="zero-delay")
    area, energy, *_ = block("picks synth", tmp_path)
    assert [cell.startswith("=") for cell in area[1:]] == [False, True, False]
    assert energy[0] == "Least energy without glitches"
    write(tmp_path, "a")
    assert block("picks synth", tmp_path)[1][0] == "Least energy, of the 1 that have glitches"


def test_the_tap_ratio_comes_with_its_factors(tmp_path):
    for design, (area, fmax, tap, *_) in study_to_report("survey").published.tables[0].rows.items():
        cycles = 3 * tap * fmax / 1000 / area
        figures = {
            "area": 2 * area,
            "fmax": 10 * fmax,
            "tap_ns_kge": 100 / fmax * cycles * 2 * area,
        }
        write(tmp_path, design, tech="nangate45", **figures)
    assert block("tap", tmp_path)[0][2:] == ["0.600", "area 2.00 × cycles 3.00 × period 0.100"]


@pytest.mark.parametrize(
    ("request_", "cause"),
    [
        ("headline route a", "need a record at route of a"),
        ("outside synth a", "of an outside core named a"),
        ("glitches synth a", "without glitches"),
        ("noise synth a", "needs two seeds"),
        ("placements ecp5", "two seeds on ecp5"),
    ],
)
def test_a_block_without_its_records_is_refused(request_, cause, tmp_path):
    write(tmp_path, "a", activity="zero-delay")
    with pytest.raises(RequestError, match=cause):
        block(request_, tmp_path)


@pytest.mark.parametrize(
    ("request_", "warned"),
    [("headline synth new", False), ("headline synth new old", True), ("picks synth", True)],
)
def test_a_table_says_when_it_rests_on_a_stale_record(request_, warned, tmp_path):
    write(tmp_path, "new")
    write(tmp_path, "old")
    results = read_results(tmp_path).marked(stale=lambda record: ["RTL"] * (record.design == "old"))
    page = script["filled"](f"<!-- figures: {request_} -->\n<!-- end -->\n", results)
    assert ("stale records" in page) == warned
    assert script["filled"](page, results) == page


def test_the_pages_show_the_published_records():
    results = marked(read_results(ROOT / "results"))
    for page in script["pages"]():
        text = page.read_text("utf-8")
        assert script["filled"](text, results) == text, f"{page.name} is old; run `make report`"


def test_the_repository_keeps_only_markdown_and_the_pictures_that_are_shown():
    shown = "".join(page.read_text("utf-8") for page in script["pages"]())
    named = {ROOT / name for name in re.findall(r"results/report/[\w/-]+\.\w+", shown)}
    kept = {path for path in ROOT.glob("results/report/**/[!.]*") if path.is_file()}
    assert named <= kept
    assert {path.name for path in kept - named} == {"README.md"}
