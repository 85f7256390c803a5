"""Studies with outside cores, and with a paper's order beside ours."""

import csv

import pytest
from typer.testing import CliRunner

from aebench import AebenchError
from aebench.cli import app
from aebench.cli.studies import study_to_report
from aebench_analysis import read_results
from aebench_analysis.report.contents import sections
from synthetic import write

STUDY = """
designs = ["a", "b", "c", "d", "e"]

[report]
outside = ["theirs"]

[[report.comparisons]]
title = "Against theirs"
pairs = [["theirs", "a"]]
quantities = ["area_kge"]

[[report.rankings]]
title = "Order"
published = "paper.toml"
quantities = ["area_kge", "mbps_per_kge"]
"""
PAPER = """
source = "A paper"
platform = "65 nm"

[[tables]]
title = "Table 1"
columns = ["area_kge", "throughput_mbps"]
rows = { a = [1, 100], b = [2, 100], c = [3, 100], d = [4, 100], e = [5, 100] }
"""


@pytest.fixture
def study(tmp_path):
    (tmp_path / "paper.toml").write_text(PAPER)
    (tmp_path / "mine.toml").write_text(STUDY)
    for design, area in {"a": 20, "b": 30, "c": 29.95, "d": 10}.items():
        write(tmp_path / "runs", design, area=area)
    return tmp_path / "mine.toml"


def test_a_ranking_names_the_pairs_that_differ_beyond_the_noise(study):
    found = sections(read_results(study.parent / "runs"), [study_to_report(str(study))])
    (sheet,) = (sheet for section in found for sheet in section.sheets if sheet.name == "order")
    rows = [[row.cells[i].text for i in (0, 2, 4, 5)] for row in sheet.rows]
    expected = [
        ["a", "1", "2", ""],
        ["b", "2", "3=", ""],
        ["c", "3", "3=", ""],
        ["d", "4", "1", "a, b, c"],
    ]
    assert rows == expected * 2
    assert "disagree on 3 of 6 pairs; the rank correlation is −0.40" in sheet.notes[0]


def test_a_ranking_by_power_is_refused(study):
    study.write_text(STUDY.replace("mbps_per_kge", "power_mw"))
    with pytest.raises(AebenchError, match="no power or energy"):
        study_to_report(str(study))


@pytest.mark.parametrize(
    ("options", "verdict"), [([], "better"), (["--no-published"], "not measured")]
)
def test_a_report_takes_outside_cores_from_the_published_records(
    study, options, verdict, tmp_path, monkeypatch
):
    monkeypatch.setattr("aebench.cli.records.PUBLISHED_RECORDS", tmp_path / "published")
    monkeypatch.setattr("aebench_analysis.report.files.render", lambda *_: {"svg": b""})
    write(tmp_path / "published", "theirs", area=40, built_in=False, source={"authors": ["A"]})
    command = ["report", tmp_path / "runs", "--only", study, "--out", tmp_path / "report"]
    result = CliRunner().invoke(app, [*map(str, command), *options])
    assert result.exit_code == 0, result.exception
    with (tmp_path / "report/sky130hd-synth-mine/against-theirs.csv").open() as file:
        (row,) = csv.DictReader(file)
    assert row["Verdict"].startswith(verdict)
