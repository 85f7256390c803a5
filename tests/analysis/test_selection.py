"""Which designs and libraries a report holds."""

import csv

import pytest
from typer.testing import CliRunner

from aebench.cli import app
from aebench.cli.studies import study_to_report
from aebench_analysis import read_results
from aebench_analysis.report.contents import sections
from synthetic import write

CLOC = {"cloc-aes128", "cloc-aes128@two-core"}


@pytest.fixture
def report(tmp_path, monkeypatch):
    """Reports the user's `mine` and `mine-lwc`; gives the result, and each table's designs."""
    published, runs, out = (tmp_path / name for name in ("published", "runs", "report"))
    monkeypatch.setattr("aebench.cli.records.PUBLISHED_RECORDS", published)
    monkeypatch.setattr("aebench_analysis.report.files.render", lambda *_: {"svg": b""})
    for design in (*study_to_report("cloc").designs, "gcm-aes128", "ocb3-aes128"):
        write(published, design)
    write(published, "gcm-aes128@lwc", interface="lwc")
    write(published, "gcm-aes128", tech="nangate45")
    write(published, "eax-aes128", stage="route")
    write(runs, "mine", area=20)
    write(runs, "mine-lwc", interface="lwc")

    def run(*options, folder=runs):
        result = CliRunner().invoke(app, ["report", str(folder), "--out", str(out), *options])
        tables = {
            path.parent.name: {row["design"]: row for row in csv.DictReader(path.open())}
            for path in out.glob("*/table.csv")
        }
        return result, tables

    return run


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (["--only", "mine,gcm-aes128"], {"mine", "gcm-aes128"}),
        (
            ["--only", "mine, gcm-aes128", "--only", "ocb3-aes128"],
            {"mine", "gcm-aes128", "ocb3-aes128"},
        ),
        (["--interface", "lwc"], {"mine-lwc", "gcm-aes128@lwc"}),
        (["--only", "mine,mine-lwc,gcm-aes128", "--interface", "stream"], {"mine", "gcm-aes128"}),
    ],
)
def test_a_report_holds_what_is_named(report, options, expected, tmp_path):
    result, tables = report(*options)
    assert result.exit_code == 0, result.exception
    assert {folder: set(rows) for folder, rows in tables.items()} == {"sky130hd-synth": expected}
    for path in (path for path in (tmp_path / "report").rglob("*") if path.is_file()):
        assert b"cloc-aes128" not in path.read_bytes(), path


def test_a_study_comes_with_its_claims(report, tmp_path):
    result, tables = report("--only", "cloc")
    assert set(tables["sky130hd-synth"]) == set(study_to_report("cloc").designs) >= CLOC
    assert (tmp_path / "report/sky130hd-synth-cloc/claims.tex").exists()
    assert "names none of your own cores; add them after a comma: mine, mine-lwc" in result.stderr
    assert "mine" in report("--only", "cloc,mine")[1]["sky130hd-synth"]


def test_ranks_are_among_those_shown(report):
    _, tables = report("--only", "mine,gcm-aes128")
    assert tables["sky130hd-synth"]["mine"]["rank"] == "2"


def test_a_name_of_the_users_core_is_not_taken_for_a_study(report, tmp_path):
    write(tmp_path / "runs", "survey")
    assert set(report("--only", "survey")[1]["sky130hd-synth"]) == {"survey"}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--only", "gcm-aes12"], "no record of it. Did you mean"),
        (["--only", "mine,eax-aes128"], "published:\nsky130hd, route"),
        (["--only", ","], "needs a study"),
        (["--only", "cloc", "--no-published"], "no record is of a design of cloc"),
        (["--interface", "axi"], "choose lwc, stream"),
    ],
)
def test_what_cannot_be_shown_is_refused(report, options, cause, tmp_path):
    result, _ = report(*options)
    assert cause in str(result.exception)
    assert not (tmp_path / "report").exists()


def test_nangate45_stands_apart_and_last(tmp_path):
    for design in ("aes-128", "gcm-aes128"):
        write(tmp_path, design, tech="nangate45", area=77)
        write(tmp_path, design, stage="route", area=55)
    found = sections(read_results(tmp_path), [study_to_report("survey")])
    assert found[0].folder == "sky130hd-route"
    for section in found:
        areas = {c.value for s in section.sheets for row in s.rows for c in row.cells} & {55, 77}
        assert areas <= {77 if section.tech == "nangate45" else 55}
        purpose = any("Do not set its figures beside" in text for text in section.paragraphs)
        assert purpose == (section.folder == "nangate45-synth")
