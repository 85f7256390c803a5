"""Records whose cost is in LUTs, and which have no power and perhaps no clock."""

import json

import pytest
from typer.testing import CliRunner

from aebench import AebenchError, read_record
from aebench.cli import app
from aebench.cli.results import show_record, show_table
from aebench.record import Cost
from aebench_analysis import (
    Limits,
    Needs,
    Plan,
    Setting,
    Study,
    compare,
    pick,
    read_results,
    to_frame,
)
from aebench_analysis.report.contents import sections
from aebench_analysis.report.files import texts
from synthetic import write

TIMED, COUNTED = Setting("ecp5", "route"), Setting("xc6v", "synth")
LIMITS = Limits(area_percent=2, fmax_percent=3, cycles_percent=0, power_percent=5)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("records")
    for design, luts, fmax in [("small", 800, 50), ("fast", 2000, 200), ("poor", 3000, 100)]:
        write(folder, design, tech="ecp5", stage="route", luts=luts, fmax=fmax, block_rams=2)
        write(folder, design, tech="ecp5", luts=luts // 2)
        write(folder, design, tech="xc6v", luts=luts)
    write(folder, "untimed", tech="ecp5", stage="route", luts=100)
    write(folder, "broken", tech="ecp5", stage="route", error="does not fit")
    return folder


def test_the_frame_ranks_by_luts_and_invents_nothing(folder):
    results = read_results(folder)
    assert results.entry("small", TIMED).records[0].cost == Cost(800, "LUTs")
    rows = to_frame(results.at(TIMED)).set_index("design")
    fast = rows.loc["fast"]
    assert (fast.luts, fast.flip_flops, fast.block_rams) == (2000, 300, 2)
    assert (fast.throughput_at_clock_mbps, fast.mbps_per_lut) == (2560, 1.28)
    assert fast.throughput_64_bytes_mbps == pytest.approx(512 * 200 / 70)
    assert fast.tap_ns_luts == 5 * 10 * 2000
    assert rows["rank"].dropna().to_dict() == {"fast": 1, "small": 2, "poor": 3}
    assert rows.pareto_front.dropna().to_dict() == {"fast": True, "small": True, "poor": False}
    assert rows[["area_kge", "mbps_per_kge", "power_mw", "clock_mw"]].isna().all(axis=None)


def test_throughput_is_at_the_requested_clock(tmp_path):
    write(tmp_path, "a", tech="ecp5", luts=100, fmax=200, clock=50)
    row = to_frame(read_results(tmp_path).entries).iloc[0]
    assert (row.throughput_mbps, row.throughput_at_clock_mbps) == (2560, 640)


def test_the_report_speaks_of_luts_alone(folder):
    pair = {"title": "t", "pairs": [["small", "fast"]], "quantities": ["luts", "energy_pj_per_bit"]}
    study = Study(name="s", designs=("small", "fast"), plan=Plan(comparisons=[pair]))
    parts = {section.folder: section for section in sections(read_results(folder), [study])}
    timed, counted = parts["ecp5-route"], parts["xc6v-synth"]
    table = texts(timed)["table.md"]
    assert "| Area (LUTs) | Flip-flops | Block RAMs | Fmax (MHz) | TAP (ns·LUTs) |" in table
    assert "| untimed | stream | 128/96/128 | no | 100 | 300 | 0 | – | – | – |" in table
    assert [plot.name for plot in counted.plots] == ["area"]
    assert timed.plots[0].draw().axes[0].get_xlabel() == "Area (LUTs)"
    assert "Without a clock: untimed." in timed.plots[0].caption
    assert "Area, route (LUTs)" in texts(parts["ecp5-growth"])["to-route.md"]
    compared = texts(parts["ecp5-route-s"])["t.md"]
    assert "| Area (LUTs) | 800 | 2000 | 2.500× | **worse** |" in compared
    assert "Energy" not in compared
    for section in (timed, counted):
        words = texts(section)["README.md"].lower()
        assert [w for w in ("kge", "nand", "power", "glitch", "lvs", "none") if w in words] == []


def test_the_report_command_draws_every_figure(folder, tmp_path):
    options = ["--no-published", "--out", str(tmp_path)]
    result = CliRunner().invoke(app, ["report", str(folder / "ecp5"), *options])
    assert result.exit_code == 0, result.output
    drawn = {path.stem for path in tmp_path.glob("ecp5-route/*.svg")}
    rates = {"throughput", "throughput-by-length", "throughput-by-input"}
    assert drawn == {"area", "fmax", "tap", "pareto-stream", *rates}


@pytest.mark.parametrize(
    ("needs", "expected"),
    [
        ({}, ["untimed", "small", "fast", "poor"]),
        ({"min_mbps": 1000}, ["fast", "poor"]),
        ({"goal": "throughput-per-area", "max_luts": 2500}, ["fast", "small"]),
        ({"goal": "throughput", "message_bytes": 16}, ["fast", "poor", "small"]),
    ],
)
def test_pick(folder, needs, expected):
    choice = pick(read_results(folder), TIMED, Needs(**needs))
    assert [entry.design for entry in choice.candidates["stream"]] == expected
    assert any(notice.endswith(": untimed.") for notice in choice.notices) == bool(needs)
    assert "LUTs" in [column.heading for column in choice.sheet(3).columns]


@pytest.mark.parametrize(
    ("needs", "unit"),
    [({"max_kge": 5}, "kGE"), ({"goal": "energy"}, "pJ/bit"), ({"min_mhz": 1}, "MHz")],
)
def test_pick_refuses_what_was_not_measured(folder, needs, unit):
    with pytest.raises(AebenchError, match=f"has a figure in {unit}"):
        pick(read_results(folder), COUNTED, Needs(**needs))


def test_the_pick_command(folder):
    options = ["--tech", "xc6v", "--max-luts", "900", "--json"]
    (answer,) = json.loads(CliRunner().invoke(app, ["pick", str(folder), *options]).stdout)
    assert (answer["design"], answer["luts"], answer["fmax_mhz"]) == ("small", 800, None)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({}, "| a | 0% | 0% | 0% | – | ok |"),
        ({"luts": 1030}, "Area went from 1000 to 1030 LUTs"),
        ({"luts": 500, "block_rams": 1}, "Area went from 0 to 1 block RAMs"),
        ({"fmax": None}, "| a | 0% | – | 0% | – | **missing** |"),
    ],
)
def test_the_gate(tmp_path, change, words):
    figures = {"tech": "ecp5", "luts": 1000, "fmax": 100}
    sides = (
        write(tmp_path / "old", "a", **figures),
        write(tmp_path / "new", "a", **figures | change),
    )
    comparison = compare(*map(read_results, sides), LIMITS)
    assert words in comparison.markdown()
    assert comparison.passed == (not change)


def test_luts_are_never_ranked_against_kge(tmp_path):
    write(tmp_path, "a")
    write(tmp_path, "b", luts=100)
    with pytest.raises(AebenchError, match="a in kGE and b in LUTs"):
        to_frame(read_results(tmp_path).entries)


def test_the_terminal(tmp_path, capsys):
    record = read_record(write(tmp_path, "a", tech="xc6v", luts=800))
    show_record("a", record)
    assert [line.split(None, 1) for line in capsys.readouterr().out.splitlines()[1:-1]] == [
        ["Area", "800 LUTs (300 flip-flops, 0 block RAMs)"],
        ["Checks", "proved equivalent, 12 vectors"],
    ]
    show_table({"a": record, "b": None})
    shown = " ".join(capsys.readouterr().out.split())
    assert shown == "Design LUTs Flip-flops Block RAMs a 800 300 0 b no record"
