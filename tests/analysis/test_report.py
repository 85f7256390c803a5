"""The report's files, as a spreadsheet reads them."""

import csv
import io
import itertools
import re
from xml.etree import ElementTree

import matplotlib
import pytest
from PIL import Image
from typer.testing import CliRunner

from aebench import AebenchError
from aebench.cli import app
from aebench.cli.studies import study_to_report
from aebench.files import read_toml
from aebench.locations import CONFIGS
from aebench.staleness import stale_reasons
from aebench_analysis import read_results
from aebench_analysis.families import Families
from aebench_analysis.plots.canvas import render
from aebench_analysis.report.contents import sections
from aebench_analysis.report.files import texts
from aebench_analysis.report.folder import replace_files
from aebench_analysis.site import site_files
from support import aebench
from synthetic import write

ODD = "=1+<img src=x onerror=document.title=1>_&$a^$%#{}~\\|[中]"
FIGURES = ("area", "fmax", "tap", "throughput", "power", "mbps-per-mw", "energy-per-bit")
FIGURES += ("pareto-stream", "throughput-by-length", "power-split")


@pytest.fixture(scope="module")
def parts(tmp_path_factory):
    """The sections of records with all that is awkward; no figure is drawn."""
    folder = tmp_path_factory.mktemp("records")
    picture = write(folder, "small", stage="route", area=9, passes=2).with_suffix(".png")
    Image.new("RGB", (900, 600), "teal").save(picture)
    for seed, area in [(1, 100), (2, 104)]:
        write(folder, "large", stage="route", seed=seed, area=area)
    write(folder, "with-io", stage="route", area=20, interface="lwc", checks={"wrapper": "w"})
    write(folder, ODD, stage="route", area=30, group="[*</script>", provenance={"flow_sha256": "x"})
    write(folder, "broken", stage="route", error=f"{ODD}\nsecond line")
    write(folder, "small", area=6, fmax=250)
    write(folder, "large", provenance={"rtl_sha256": "older"})
    for design in ("scream10", "scream10@pipe2", "aes-128", "gcm-aes128"):
        write(folder, design, tech="nangate45")
    results = read_results(folder).marked(
        own=ODD.__eq__, stale=lambda record: ["RTL"] if record.design == "large" else []
    )
    studies = [study_to_report(name) for name in ("survey", "pipelining")]
    return {section.folder: section for section in sections(results, studies)}


def test_csv_holds_the_figures_and_no_formula(parts):
    files = texts(parts["sky130hd-route"])
    rows = {row["design"]: row for row in csv.DictReader(io.StringIO(files["table.csv"]))}
    assert set(rows) == {"small", "large", "with-io", "broken", f"'{ODD}"}
    figures = ("area_kge", "fmax_mhz", "tap_ns_kge", "throughput_mbps", "power_mw", "mbps_per_mw")
    assert [rows["small"][key] for key in figures] == ["9", "200", "450", "2560", "4", "640"]
    assert [rows["broken"][key] for key in ("status", "area_kge")] == ["failed", ""]
    for name in (name for name in files if name.endswith(".csv")):
        fields = itertools.chain(*csv.reader(io.StringIO(files[name])))
        assert [field for field in fields if field.startswith(("=", "+", "-", "@"))] == []


def test_markdown_marks_what_a_reader_must_know(parts):
    text = texts(parts["sky130hd-route"])["table.md"]
    rows = {line.split(" | ")[0][2:]: line for line in text.splitlines() if line.startswith("|")}
    assert {len(re.findall(r"(?<!\\)\|", line)) for line in rows.values()} == {12}
    assert "<" not in text
    assert "| stream | 128/96/128 | no | 102 (100–104) |" in rows["large"]
    assert rows["large"].endswith("| stale, 2 seeds |")
    assert rows["small"].endswith("| 2 passes |")
    assert rows["with-io"].endswith("| wrapper not counted |")
    assert rows["broken"].endswith("| **failed** |")
    assert "**own core, method B**" in text
    assert "It differs in: flow code." in text
    assert "sky130hd, route" in text


def test_growth_needs_the_same_source_at_both_stages(parts):
    (sheet,) = parts["sky130hd-growth"].sheets
    assert [[str(cell) for cell in row.cells] for row in sheet.rows] == [
        ["small", "stream", "128/96/128", "no", "6", "9", "1.500×", "4", "5", "1.250×"]
    ]
    assert sheet.notes[0].endswith(": large.")


def test_the_methods_paragraph_says_only_what_the_records_show(parts):
    text = parts["sky130hd-route"].methods
    for words in ("sky130hd", "after routing", "yosys 0.1", "0 passed LVS", "1 to 2 seeds"):
        assert words in text
    assert "proved equivalent to the RTL" in text
    assert f"Those of {ODD} were measured with aebench 0.1 (flow x," in text
    assert "For with-io, a wrapper" in text
    assert "LVS" not in parts["sky130hd-synth"].methods


def test_the_command_repeats_byte_for_byte_and_needs_no_tool(tmp_path):
    runs = tmp_path / "runs"
    write(runs, "aes-128", tech="sky130hd", stage="place")
    write(runs, ODD, tech="sky130hd", stage="place", area=5)
    options = ("report", runs, "--no-published", "--out", "report")
    result = aebench(*options, cwd=tmp_path, PATH="", AEBENCH_CACHE=tmp_path / "cache")
    assert result.returncode == 0
    assert "2 ok, 1 stale" in result.stdout
    assert not list(tmp_path.glob("cache/*"))

    folder = tmp_path / "report" / "sky130hd-place"
    for name in FIGURES:
        assert (folder / f"{name}.pdf").read_bytes().startswith(b"%PDF")
        assert Image.open(folder / f"{name}.png").width > 600
        words = "".join(ElementTree.parse(folder / f"{name}.svg").getroot().itertext())
        for text in (f"★ {ODD}", "aes-128 †", "sky130hd, place"):
            assert "".join(text.split()) in "".join(words.split())

    # In another process, at another time, and under a user's own style.
    results = read_results(runs, built_in=["aes-128"]).marked(own=ODD.__eq__, stale=stale_reasons)
    titles = read_toml(CONFIGS / "families.toml")
    (section,) = sections(results, titles=titles)
    again = {name: text.encode() for name, text in texts(section).items()}
    with matplotlib.rc_context({"font.size": 30, "axes.facecolor": "pink"}):
        for plot in section.plots[:2]:
            again |= {f"{plot.name}.{k}": v for k, v in render(plot.draw, plot.caption).items()}
    assert [name for name in again if again[name] != (folder / name).read_bytes()] == []
    report = folder.parent
    paths = [path.relative_to(report).as_posix() for path in report.rglob("*")]
    site = site_files([section], Families(results.entries, titles), [], paths)
    assert [name for name in site if site[name] != (report / name).read_bytes()] == []


@pytest.mark.parametrize(
    ("design", "options", "expected"),
    [
        ("mine", [], {"mine": "True", "aes-128": "False"}),
        ("mine", ["--no-published"], {"mine": "True"}),
        ("present-80", [], {"present-80": "False"}),
        ("present-80", ["--highlight", "present-80"], {"present-80": "True", "aes-128": "False"}),
    ],
)
def test_an_own_core_stands_beside_the_published(tmp_path, monkeypatch, design, options, expected):
    monkeypatch.setattr("aebench.cli.records.PUBLISHED_RECORDS", tmp_path / "published")
    monkeypatch.setattr("aebench_analysis.report.files.render", lambda *_: {"svg": b""})
    write(tmp_path / "published", "aes-128")
    write(tmp_path / "published", "clefia-128", stage="route")
    write(tmp_path / "runs", design)
    arguments = ["report", str(tmp_path / "runs"), "--out", str(tmp_path / "report"), *options]
    assert CliRunner().invoke(app, arguments).exit_code == 0
    (table,) = tmp_path.glob("report/*/table.csv")
    rows = csv.DictReader(table.read_text().splitlines())
    assert {row["design"]: row["own"] for row in rows} == expected


def test_a_rebuild_drops_its_old_files_and_no_others(tmp_path):
    out, outside = tmp_path / "out", tmp_path / "outside"
    out.mkdir()
    replace_files(out, {"old/a.csv": b"1", "kept/b.csv": b"1"})
    for path in (out / "kept" / "mine.txt", outside):
        path.write_text("mine")
    with (out / ".aebench-report").open("a") as listed:
        listed.write("../outside\n")
    replace_files(out, {"kept/b.csv": b"2"})
    assert sorted(path.name for path in out.glob("[!.]*/*")) == ["b.csv", "mine.txt"]
    assert not (out / "old").exists()
    with pytest.raises(AebenchError, match=r"overwrite .*mine\.txt"):
        replace_files(out, {"kept/b.csv": b"3", "kept/mine.txt": b"3"})
    assert [path.read_text() for path in (out / "kept" / "b.csv", outside)] == ["2", "mine"]


def test_generic_figures_say_so_and_stand_alone(tmp_path):
    for design in ("aes-128", "aes-128@unroll2"):
        write(tmp_path, design, tech="generic")
    write(tmp_path, "real")
    studies = [study_to_report(name) for name in ("survey", "unrolling")]
    generic = [s for s in sections(read_results(tmp_path), studies) if s.tech == "generic"]
    assert [s.folder for s in generic] == ["generic-synth", "generic-synth-unrolling"]
    for section in generic:
        for part in (*section.sheets, *section.plots):
            assert "generic (a model, not a real process)" in part.caption
        assert "real" not in [row.cells[0].text for s in section.sheets for row in s.rows]
