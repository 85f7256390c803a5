"""Waivers, masking, parts that are not counted and a core's source follow its figures."""

import csv
import io
import json

import pytest
from matplotlib.text import Text

import aebench_analysis as analysis
from aebench.cli.results import show_record, show_table
from aebench.record import read_record
from aebench_analysis.report.contents import sections
from aebench_analysis.report.files import texts
from support import aebench
from synthetic import write

SOURCE = {"authors": ["=A & <b>"], "address": "there", "commit": "ab" * 20, "checked": True}
MARKS = {
    "flawed": "fails stalls + forgeries (waived)",
    "masked": "2 shares, random source not counted",
    "twice": "two-pass, FIFO not counted",
}
LIMITS = analysis.Limits(area_percent=1, fmax_percent=1, cycles_percent=0, power_percent=1)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("runs")
    for stage in ("synth", "place"):
        # Each test fails with one seed only.
        for seed, waived in enumerate([[], ["stalls"], ["forgeries"]], 1):
            given = {"checks": {"waived": waived}, "source": SOURCE | {"patched": True}}
            write(folder, "flawed", stage=stage, seed=seed, area=3, **given)
        masked = {"shares": 2, "random_bits_per_bit": 12.5}
        write(folder, "masked", stage=stage, checks={"not_counted": ["random source"]}, **masked)
        write(folder, "twice", stage=stage, area=20, checks={"not_counted": ["FIFO"]})
        write(folder, "sound", stage=stage, area=6)
    return folder


@pytest.fixture(scope="module")
def parts(folder):
    return sections(analysis.read_results(folder))


def test_every_row_of_every_table_is_marked(parts):
    assert len(parts) == 3
    for section in parts:
        files = texts(section)
        for name in (f"{s.name}.{kind}" for s in section.sheets for kind in ("md", "tex", "csv")):
            lines = [line for line in files[name].split("\n") if "Growth from" not in line]
            rows = {d: [line for line in lines if d in line] for d in (*MARKS, "sound")}
            assert "waived" not in rows["sound"][0]
            if name != "table.csv":
                assert all(mark in rows[design][0] for design, mark in MARKS.items()), name
            assert "U+" not in files[name]


def test_csv_and_methods(parts):
    files = texts(parts[0])
    rows = {row["design"]: row for row in csv.DictReader(io.StringIO(files["table.csv"]))}
    assert (rows["flawed"]["waived"], rows["sound"]["waived"]) == ("stalls, forgeries", "")
    assert rows["flawed"]["source"] == "'=A & <b>; there at commit abababababab; patched"
    assert (rows["masked"]["shares"], rows["masked"]["random_bits_per_bit"]) == ("2", "12.5")
    assert rows["twice"]["not_counted"] == "FIFO"
    for sentence in (
        "flawed fails the tests of stalls and forgeries, which its manifest waives.",
        "masked is masked with 2 shares, and takes 12.50 random bits per message bit.",
        "For masked, area and power leave out the random source.",
        "For twice, area and power leave out the FIFO",
        "there at commit abababababab; patched.",
    ):
        assert sentence in files["methods.txt"]


def test_every_plot_is_marked(parts):
    for plot in (*parts[0].plots, *parts[2].plots):
        assert "‡ Fails waived tests: flawed (stalls, forgeries)." in plot.caption
        assert "twice (two-pass, FIFO not counted)" in plot.caption
        names = {text.get_text() for text in plot.draw().findobj(Text)}
        assert {"flawed ‡", "masked §", "twice §", "sound"} <= names, plot.name


def test_pick_warns_and_names_a_sound_design(folder):
    shown = aebench("pick", folder, "--top", "1", cwd=folder).stdout
    assert "Warning: flawed fails the tests of stalls and forgeries" in shown
    assert "The best stream design that passes every test is sound." in shown
    listed = aebench("pick", folder, "--json", "--max-kge", "4", cwd=folder)
    assert [found["waived"] for found in json.loads(listed.stdout)] == [["stalls", "forgeries"]]
    assert "No stream design that fits passes every test." in listed.stderr


def test_pick_marks_the_names_in_its_notes(folder):
    results, setting = analysis.read_results(folder), analysis.Setting("sky130hd", "synth")
    marked = f"flawed [{MARKS['flawed']}]"
    assert marked in analysis.pick(results, setting, analysis.Needs(max_kge=1)).notices[0]
    assert not analysis.pick(results, setting, analysis.Needs(max_kge=1)).warnings


@pytest.mark.parametrize(
    ("before", "after", "outcome", "words"),
    [
        ([], ["stalls"], "regressed", "it now fails the waived test of stalls"),
        (["stalls"], ["resets"], "regressed", "it now fails the waived test of resets"),
        (["stalls"], ["stalls"], "ok", "ok (fails stalls (waived))"),
        (["stalls"], [], "ok", "it no longer fails the test of stalls"),
    ],
)
def test_a_newly_failing_waived_test_is_a_regression(tmp_path, before, after, outcome, words):
    sides = []
    for name, waived in (("base", before), ("new", after)):
        write(tmp_path / name, "core", checks={"waived": waived})
        sides.append(analysis.read_results(tmp_path / name))
    comparison = analysis.compare(*sides, LIMITS)
    assert [finding.outcome for finding in comparison.findings] == [outcome]
    assert words in comparison.markdown()


def test_the_terminal_after_bench(folder, capsys):
    names = "flawed+seed2", "masked", "twice", "sound"
    records = {name: read_record(folder / f"sky130hd/synth/{name}.json") for name in names}
    for name, record in records.items():
        show_record(name, record)
    show_table(records)
    shown = capsys.readouterr().out
    assert shown.count("this core FAILS the tests of: stalls\n") == 1
    assert "2 shares, 12.50 random bits per message bit" in shown
    assert "Not counted the two-pass FIFO" in shown
    assert "* flawed+seed2: fails stalls (waived)\n" in shown
    assert "sound *" not in shown
