"""A user's core that has a built-in design's name is never taken for that design."""

import csv
import shutil

import pytest
from typer.testing import CliRunner

from aebench.cli import app
from aebench.cli.records import marked, read_folders
from aebench.cli.studies import study_to_report
from aebench_analysis import Limits, compare
from aebench_analysis.report.contents import sections
from support import FIXTURES
from synthetic import write

LIMITS = Limits(area_percent=2, fmax_percent=3, cycles_percent=0, power_percent=5)
STUDY = """designs = ["{}", "aes-128"]
[[report.tables]]
title = "t"
quantities = ["area_kge"]
"""


@pytest.mark.parametrize("published", [True, None])
def test_it_stands_beside_the_published_row(tmp_path, monkeypatch, published):
    monkeypatch.setattr("aebench.cli.records.PUBLISHED_RECORDS", tmp_path / "published")
    monkeypatch.setattr("aebench.cli.records.stale_reasons", lambda record: ("RTL",))
    monkeypatch.setattr("aebench_analysis.report.files.render", lambda *_: {"svg": b""})
    write(tmp_path / "published", "present-80", built_in=published, area=2)
    write(tmp_path / "runs", "present-80", built_in=False, area=1)
    arguments = ["report", str(tmp_path / "runs"), "--out", str(tmp_path / "report")]
    assert CliRunner().invoke(app, arguments).exit_code == 0
    rows = csv.DictReader((tmp_path / "report/sky130hd-synth/table.csv").read_text().splitlines())
    keys = "design", "area_kge", "own", "stale", "rank", "pareto_front"
    assert [[row[key] for key in keys] for row in rows] == [
        ["present-80", "2", "False", "RTL", "2", "False"],
        ["present-80", "1", "True", "", "1", "True"],
    ]


def test_a_record_that_does_not_tell_goes_by_its_name(tmp_path):
    for design in ("present-80", "mine"):
        write(tmp_path / "old", design)
    write(tmp_path / "new", "mine", built_in=False, area=1)
    results = marked(read_folders(tmp_path / "new", tmp_path / "old"))
    assert [(e.design, e.own) for e in results.entries] == [("mine", True), ("present-80", False)]


@pytest.mark.parametrize(
    ("request_", "recorded", "area"),
    [
        ("present-80", [True, False], "2"),
        ("present-80", [False], "–"),
        ("mine/design.toml", [True, False], "1"),
        ("mine/design.toml", [True], "–"),
    ],
)
def test_a_study_takes_the_one_that_it_names(tmp_path, request_, recorded, area):
    manifest = shutil.copytree(FIXTURES / "toy_cipher", tmp_path / "mine") / "design.toml"
    manifest.write_text(manifest.read_text().replace('"toy-cipher"', '"present-80"'))
    (tmp_path / "s.toml").write_text(STUDY.format(request_))
    records = [write(tmp_path / str(b), "present-80", built_in=b, area=1 + b) for b in recorded]
    results = read_folders(write(tmp_path, "aes-128"), *records)
    *_, section = sections(results, [study_to_report(str(tmp_path / "s.toml"))])
    rows = {row.cells[0].text: row.cells[4].text for row in section.sheets[0].rows}
    assert rows == {"aes-128": "10", "present-80": area}


@pytest.mark.parametrize(
    ("old", "outcomes"), [(True, ["missing", "new"]), (None, ["ok"]), (False, ["ok"])]
)
def test_the_gate_takes_it_for_the_baselines_only_if_that_may_be_so(tmp_path, old, outcomes):
    base = write(tmp_path / "base", "present-80", built_in=old)
    new = write(tmp_path / "new", "present-80", built_in=False)
    comparison = compare(read_folders(base), read_folders(new), LIMITS)
    assert [finding.outcome for finding in comparison.findings] == outcomes
    assert ("a core of that name" in comparison.markdown()) == (old is not False)
