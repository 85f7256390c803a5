"""Stored records open whole. Those in schema1/ were written by aebench 0.1.0.dev0."""

import json
from pathlib import Path

import pytest

import aebench
from aebench.record import SCHEMA, Cost
from aebench_analysis import read_results, to_frame
from aebench_analysis.report.contents import sections
from support import ROOT

OLD = Path(__file__).parent / "schema1"


def leaves(part, *keys):
    if isinstance(part, dict | list) and part:
        items = part.items() if isinstance(part, dict) else enumerate(part)
        return {k: v for key, value in items for k, v in leaves(value, *keys, key).items()}
    return {keys: part}


def assert_opens_whole(path, copy):
    stored = path.read_bytes()
    record = aebench.read_record(path)
    record.write(copy)
    kept = leaves(json.loads(copy.read_text()))
    before = leaves(json.loads(stored)) | {("schema",): SCHEMA}
    assert {keys: kept.get(keys, "lost") for keys in before} == before, path
    assert aebench.read_record(copy) == record
    assert path.read_bytes() == stored


@pytest.mark.parametrize("name", ["failed", "glitch", "routed"])
def test_a_record_of_schema_1_loses_nothing(name, tmp_path):
    assert json.loads((OLD / f"{name}.json").read_text())["schema"] == 1
    assert_opens_whole(OLD / f"{name}.json", tmp_path / "copy.json")


def test_every_published_record_loses_nothing(tmp_path):
    paths = sorted(ROOT.glob("results/*/*/*.json"))
    assert paths
    for path in paths:
        assert_opens_whole(path, tmp_path / "copy.json")


def test_keys_of_a_later_version_are_kept(tmp_path):
    record = json.loads((OLD / "routed.json").read_text()) | {"remark": "mine"}
    record["metrics"]["cycles"]["idle"] = -1
    (tmp_path / "a.json").write_text(json.dumps(record))
    assert_opens_whole(tmp_path / "a.json", tmp_path / "copy.json")
    assert read_results(tmp_path / "a.json").entries[0].status == "ok"


def test_the_power_of_schema_1_is_without_glitches():
    stored = json.loads((OLD / "glitch.json").read_text())["metrics"]
    record = aebench.read_record(OLD / "glitch.json")
    assert record.metrics.power_zero_delay_mw == stored["power_mw"]
    assert (record.checks.activity, record.with_glitches) == ("zero-delay", False)
    assert (record.built_in, record.algorithm, record.provenance.probes) == (None, None, None)
    assert record.cost == Cost(stored["area_kge"], "kGE")

    results = read_results(OLD / "glitch.json")
    row = to_frame(results.entries).iloc[0]
    assert row.power_zero_delay_mw == stored["power_mw"]
    assert (row.power_mw, row.activity) == (pytest.approx(stored["glitch"]["power_mw"]), "delays")
    (table, *_) = sections(results)[0].sheets
    assert "are with glitches." in table.caption
    assert table.rows[0].cells[-1].text == "no proof or limit check"


def test_a_failed_record_of_schema_1_has_its_reason_and_no_cost():
    record = aebench.read_record(OLD / "failed.json")
    assert (record.status, record.metrics, record.cost) == ("failed", None, None)
    assert "does not compile" in record.error


def test_a_path_may_be_a_string(tmp_path):
    record = aebench.read_record(str(OLD / "routed.json"))
    record.write(str(tmp_path / "copy.json"))
    assert aebench.read_record(str(tmp_path / "copy.json")) == record
    with pytest.raises(aebench.AebenchError, match=r"absent\.json"):
        aebench.read_record(str(tmp_path / "absent.json"))
