"""Several operating points of one design, in the report, `pick` and the gate."""

import csv
import io
import json

import pytest
from typer.testing import CliRunner

from aebench.cli import app
from aebench_analysis import Limits, Needs, Setting, compare, pick, read_results
from aebench_analysis.plots.canvas import render
from aebench_analysis.report.contents import sections
from aebench_analysis.report.files import texts
from synthetic import write

BEST = Setting("sky130hd", "synth")
POINTS = {100: 4.0, 200: 5.0, 300: 8.0}
OTHER_RTL = {"provenance": {"rtl_sha256": "1" * 64}}
LIMITS = Limits(area_percent=2, fmax_percent=3, cycles_percent=0, power_percent=5)


def sweep(folder, design, points=POINTS, **changes):
    for number, (clock, area) in enumerate(points.items(), 1):
        figures = {"clock": clock, "fmax": clock, "area": area, "power": clock * area / 100}
        write(folder, design, sweep={"point": number, "points": len(points)}, **figures, **changes)


def lines(plot):
    drawn = plot.draw().axes[0].lines
    return [
        dict(line.get_xydata())
        for line in drawn
        if line.get_linewidth() > 1 and line.get_ls() != "None"
    ]


def test_a_figure_holds_one_stage_interface_and_kind_of_power(tmp_path):
    sweep(tmp_path, "a", delays=2, checks={"waived": ["stalls"]})
    write(tmp_path, "a", fmax=250, area=6, power=15, delays=2)
    sweep(tmp_path, "plain", {110: 1, 210: 2}, activity="zero-delay")
    sweep(tmp_path, "lwc", interface="lwc")
    sweep(tmp_path, "a", {90: 7, 180: 9}, stage="place")
    write(tmp_path, "single")
    found = {section.folder: section for section in sections(read_results(tmp_path))}
    assert set(found) == {f"sky130hd-{name}" for name in ("synth", "synth-curves", "place-curves")}

    section = found["sky130hd-synth-curves"]
    plots = {plot.name: plot for plot in section.plots}
    assert lines(plots["area-stream"]) == [POINTS | {250: 6}, {110: 1, 210: 2}]
    assert lines(plots["area-lwc"]) == [POINTS]
    assert lines(plots["power-stream"]) == [{100: 8, 200: 20, 250: 30, 300: 48}]
    assert lines(plots["power-stream-without-glitches"]) == [
        {100: 4, 200: 10, 250: 15, 300: 24},
        {110: 1.1, 210: 4.2},
    ]
    assert "left out: plain" in plots["energy-stream"].caption
    drawing = render(plots["energy-stream"].draw, plots["energy-stream"].caption)["svg"].decode()
    assert "a ‡" in drawing
    assert "Fails waived tests: a (stalls)" in plots["energy-stream"].caption

    rows = [
        r for r in csv.DictReader(io.StringIO(texts(section)["table.csv"])) if r["design"] == "a"
    ]
    assert [(r["clock_mhz"], r["sweep_point"], r["area_kge"], r["power_mw"]) for r in rows] == [
        ("100", "1", "4", "8"),
        ("200", "2", "5", "20"),
        ("250", "", "6", "30"),
        ("300", "3", "8", "48"),
    ]
    assert rows[0]["waived"] == "stalls"


def test_points_of_other_rtl_are_not_joined_or_picked(tmp_path):
    sweep(tmp_path, "a")
    write(tmp_path, "a", fmax=250, area=6, **OTHER_RTL)
    results = read_results(tmp_path)
    section = sections(results)[-1]
    assert lines(section.plots[0]) == [POINTS]
    assert "another: best operating point" in section.sheets[0].notes[0]
    choice = pick(results, BEST, Needs())
    assert choice.candidates["stream"][0].setting == BEST
    assert "another: 100 MHz, 200 MHz, 300 MHz" in choice.notices[0]


@pytest.mark.parametrize(
    ("arguments", "chosen"),
    [
        ([], [("a", 100), ("b", None)]),
        (["--min-mhz", "150"], [("b", None), ("a", 200)]),
        (["--goal", "throughput"], [("a", 300), ("b", None)]),
        (["--goal", "throughput", "--max-kge", "7"], [("a", 200), ("b", None)]),
        (["--clock", "300"], [("a", 300)]),
    ],
)
def test_pick_takes_each_designs_best_point(tmp_path, arguments, chosen):
    sweep(tmp_path, "a")
    write(tmp_path, "b", fmax=160, area=4.5)
    write(tmp_path, "b", clock=10, area=1)
    result = CliRunner().invoke(app, ["pick", str(tmp_path), "--json", *arguments])
    rows = json.loads(result.stdout)
    assert [(row["design"], row["clock_mhz"]) for row in rows] == chosen


def test_pick_answers_from_a_sweep_alone(tmp_path):
    sweep(tmp_path, "a")
    result = CliRunner().invoke(app, ["pick", str(tmp_path), "--min-mhz", "150"])
    assert result.exit_code == 0
    assert "Also recorded" not in result.stdout
    sheet = pick(read_results(tmp_path), BEST, Needs(min_mhz=150)).sheet(3)
    clock = [column.heading for column in sheet.columns].index("Clock (MHz)")
    assert sheet.rows[0].cells[clock].value == 200


@pytest.mark.parametrize("only", [None, ["a"]])
@pytest.mark.parametrize(
    ("points", "outcomes"),
    [
        ({101: 4, 199: 5, 302: 8}, ["ok", "ok", "ok"]),
        ({101: 4.5, 199: 5, 280: 8}, ["regressed", "ok", "regressed"]),
        ({101: 4, 302: 8}, ["ok", "missing", "ok"]),
    ],
)
def test_the_gate_follows_points_whose_clocks_have_moved(tmp_path, points, outcomes, only):
    sweep(tmp_path / "base", "a")
    sweep(tmp_path / "new", "a", points, **OTHER_RTL)
    gate = compare(
        read_results(tmp_path / "base"), read_results(tmp_path / "new"), LIMITS, only=only
    )
    assert [finding.outcome for finding in gate.findings] == outcomes


def test_a_gate_of_plain_runs_leaves_out_the_baselines_sweep_only_if_asked(tmp_path):
    sweep(tmp_path / "base", "a")
    for side in ("base", "new"):
        write(tmp_path / side, "a")
    sides = read_results(tmp_path / "base"), read_results(tmp_path / "new")
    assert compare(*sides, LIMITS, only=["a"]).passed
    assert not compare(*sides, LIMITS).passed
