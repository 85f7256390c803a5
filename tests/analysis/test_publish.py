"""What `make publish` accepts, and which records count as stale."""

import json
import runpy

import pytest
from PIL import Image

from aebench import read_record
from aebench.campaign.provenance import flow_digest, settings_digest
from aebench.campaign.staleness import stale_reasons
from aebench.catalog.design import load_design
from aebench.catalog.technology import load_technology
from aebench.errors import RequestError
from aebench.hardening.settings import flow_settings
from aebench.toolchain.tools import pinned_versions
from support import ROOT
from synthetic import write

publish = runpy.run_path(str(ROOT / "scripts/publish.py"))["publish"]


def current(folder, design="present-80", provenance=(), **changes):
    """A made-up record with the provenance that a run would give now."""
    path = write(folder, design, **changes)
    record = json.loads(path.read_text())
    record["provenance"] |= {
        "rtl_sha256": load_design("present-80").rtl.digest(),
        "settings_sha256": settings_digest(load_technology("sky130hd"), flow_settings()),
        "flow_sha256": flow_digest(),
        "tools": pinned_versions(),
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
        ({"tools": {"yosys": "0.1"}}, ("tools",)),
    ],
)
def test_a_stale_record_names_what_changed(provenance, reasons, tmp_path):
    assert stale_reasons(read_record(current(tmp_path, provenance=provenance))) == reasons


def test_a_record_is_published_with_a_small_picture(tmp_path):
    path = current(tmp_path / "runs", stage="route")
    path.with_suffix(".files").mkdir()
    Image.new("RGB", (2000, 2000)).save(path.with_suffix(".files") / "layout.png")
    assert publish(tmp_path / "runs", tmp_path / "results") == 1
    published = tmp_path / "results/sky130hd/route/present-80.json"
    assert read_record(published) == read_record(path)
    with Image.open(published.with_suffix(".png")) as picture:
        assert max(picture.size) < 1000


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"error": "DRC"}, "has failed"),
        ({"design": "mine"}, "is not a built-in design"),
        ({"checks": {"lvs": "not run"}}, "has no LVS result"),
        ({"provenance": {"tools_from": "path"}}, "not made with the pinned tools"),
        ({"provenance": {"flow_sha256": "0"}}, r"is stale \(flow\)"),
    ],
)
def test_one_bad_record_keeps_all_from_being_published(changes, cause, tmp_path):
    current(tmp_path / "runs", stage="place")
    current(tmp_path / "runs", **changes)
    with pytest.raises(RequestError, match=cause):
        publish(tmp_path / "runs", tmp_path / "results")
    assert not (tmp_path / "results").exists()
