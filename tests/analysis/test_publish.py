"""What `make publish` accepts, and how stale records are named."""

import json
import runpy

import pytest
import typer
from PIL import Image

from aebench import read_record
from aebench.catalog.design import load_design
from aebench.cli.records import marked
from aebench.cli.setup import doctor
from aebench.errors import RequestError
from aebench.probes.registry import PROBES
from aebench.provenance import design_fingerprints, flow_fingerprints, probe_sha256, tools_sha256
from aebench.staleness import stale_reasons
from aebench.targets.registry import load_technology, target_for
from aebench.toolchain.tools import pinned_versions
from aebench_analysis import read_results
from support import ROOT
from synthetic import write

publish = runpy.run_path(str(ROOT / "scripts/publish.py"))["publish"]
SOURCE = {"authors": ["A"], "address": "https://example.org/a", "commit": "a" * 40, "checked": True}
THEIRS = {"design": "theirs", "built_in": False, "source": SOURCE}


def current(folder, design="present-80", provenance=(), **changes):
    """A made-up record with the provenance that a run would give now."""
    path = write(folder, design, **changes)
    record = json.loads(path.read_text())
    record["provenance"] |= {
        **design_fingerprints(load_design("present-80")),
        **flow_fingerprints(target_for(load_technology("sky130hd")), record["stage"]),
        "probes": {probe.name: probe_sha256(probe) for probe in PROBES},
        "tools": pinned_versions(),
        "tools_sha256": tools_sha256("pinned", pinned_versions()),
        **dict(provenance),
    }
    path.write_text(json.dumps(record))
    return path


@pytest.mark.parametrize(
    ("provenance", "reasons"),
    [
        ({}, ()),
        ({"rtl_sha256": "0"}, ("RTL",)),
        ({"settings_sha256": "0", "flow_sha256": "0"}, ("settings", "flow")),
        ({"tools_sha256": "0"}, ("tools",)),
        ({"probes": None}, ("record schema",)),
    ],
)
def test_a_stale_record_names_what_changed(provenance, reasons, tmp_path):
    assert stale_reasons(read_record(current(tmp_path, provenance=provenance))) == reasons


def test_doctor_names_the_stale_records(tmp_path, monkeypatch, capsys):
    current(tmp_path)
    current(tmp_path, stage="place", provenance={"rtl_sha256": "0"})
    monkeypatch.setattr("aebench.locations.PUBLISHED_RECORDS", tmp_path)
    with pytest.raises(typer.Exit):
        doctor()
    shown = capsys.readouterr().out
    assert "2 published records, 1 stale" in shown
    assert "place/present-80.json: RTL changed" in shown


def test_other_json_is_not_published_and_a_damaged_record_stops_all(tmp_path, capsys):
    path = current(tmp_path / "runs")
    (tmp_path / "runs" / "pick.json").write_text("[]")
    assert publish(tmp_path / "runs", tmp_path / "results") == 1
    assert "pick.json is not a record" in capsys.readouterr().err
    path.with_name("aes-128.json").write_text(path.read_text()[:300])
    with pytest.raises(RequestError, match="damaged"):
        publish(tmp_path / "runs", tmp_path / "results")


def test_a_published_outside_core_is_not_the_users_and_goes_stale(tmp_path, monkeypatch):
    results = tmp_path / "results"
    monkeypatch.setattr("aebench.cli.records.PUBLISHED_RECORDS", results)
    current(tmp_path / "runs", provenance={"rtl_sha256": "theirs"}, **THEIRS)
    assert publish(tmp_path / "runs", results) == 1

    def marks(folder):
        (entry,) = marked(read_results(folder)).entries
        return entry.own, entry.stale

    assert marks(results) == (False, ())
    current(results, provenance={"flow_sha256": "0"}, **THEIRS)
    assert marks(results) == (False, ("flow",))
    assert marks(tmp_path / "runs") == (True, ())


def test_a_record_is_published_with_a_small_picture(tmp_path):
    path = current(tmp_path / "runs", stage="route")
    path.with_suffix(".files").mkdir()
    Image.new("RGB", (2000, 2000)).save(path.with_suffix(".files") / "layout.png")
    assert publish(tmp_path / "runs", tmp_path / "results") == 1
    published = tmp_path / "results/sky130hd/route/present-80.json"
    assert read_record(published) == read_record(path)
    with Image.open(published.with_suffix(".png")) as picture:
        assert max(picture.size) < 1000
    current(tmp_path / "later", stage="route", area=5)
    publish(tmp_path / "later", tmp_path / "results")
    assert not published.with_suffix(".png").exists()


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"error": "DRC"}, "has failed"),
        ({"design": "mine"}, "is not a built-in design"),
        ({"built_in": False}, "is not a built-in design"),
        (THEIRS | {"design": "present-80"}, "with a built-in design's name"),
        (THEIRS | {"source": SOURCE | {"authors": []}}, "without authors"),
        (THEIRS | {"source": SOURCE | {"address": "../clone"}}, "without a public address"),
        (THEIRS | {"source": SOURCE | {"checked": False}}, "not compared with its source"),
        (THEIRS | {"provenance": {"flow_sha256": "0"}}, r"is stale \(flow\)"),
        ({"algorithm": None}, "does not state its key"),
        ({"tech": "generic"}, "made with the generic library"),
        ({"checks": {"lvs": "not run"}}, "has no LVS result"),
        ({"activity": "zero-delay"}, "has no power with glitches"),
        ({"glitch": 1.5}, "has no power with glitches"),
        ({"checks": {"equivalence": None}}, "was not proved"),
        ({"checks": {"equivalence": "simulated"}}, "was not proved"),
        ({"checks": {"slew_violations": None}}, "has no slew check"),
        ({"checks": {"slew_violations": 218}}, r"has slew violations \(218\)"),
        ({"checks": {"capacitance_violations": None}}, "has no capacitance check"),
        ({"checks": {"capacitance_violations": 1}}, "has capacitance violations"),
        ({"provenance": {"tools_from": "path"}}, "not made with the pinned tools"),
        ({"provenance": {"probes": None}}, r"is stale \(record schema\)"),
        ({"provenance": {"flow_sha256": "0"}}, r"is stale \(flow\)"),
    ],
)
def test_one_bad_record_keeps_all_from_being_published(changes, cause, tmp_path):
    current(tmp_path / "runs", stage="place")
    current(tmp_path / "runs", **changes)
    with pytest.raises(RequestError, match=cause):
        publish(tmp_path / "runs", tmp_path / "results")
    assert not (tmp_path / "results").exists()
