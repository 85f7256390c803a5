"""Reading records, and gathering them over seeds."""

import json

import pytest

from aebench import AebenchError
from aebench_analysis import Setting, read_results, to_frame
from aebench_analysis.ranking import rank_correlation
from synthetic import TOOLS, write


def rows(*folders):
    return to_frame(read_results(*folders).entries).set_index("design")


def test_records_are_found_from_any_level_and_nothing_else_is(tmp_path):
    path = write(tmp_path, "a")
    write(tmp_path / "nightly", "b")
    path.with_suffix(".files").mkdir()
    for stray in (path.with_suffix(".files") / "state.json", path.with_name("._a.json")):
        stray.write_text("{")
    for start in (path, *path.parents[:3]):
        assert [entry.design for entry in read_results(start).entries] == ["a"]


def test_technologies_stages_and_clocks_stay_apart(tmp_path):
    for setting in ({}, {"tech": "nangate45"}, {"stage": "route"}, {"clock": 0.1}):
        write(tmp_path, "a", **setting)
    assert list(map(str, read_results(tmp_path).settings)) == [
        "nangate45, synth, best operating point",
        "sky130hd, route, best operating point",
        "sky130hd, synth, best operating point",
        "sky130hd, synth, 100 kHz",
    ]


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda text: text[:200], "not a record"),
        (lambda text: "[]", "not a record"),
        (lambda text: text.replace('"schema": 1', '"schema": 2'), "newer aebench"),
        (lambda text: json.dumps(json.loads(text) | {"metrics": None}), "no metrics"),
        (lambda text: text.replace('"area_kge": 10.0', '"area_kge": NaN'), "area_kge is nan"),
        (lambda text: text.replace('"fmax_mhz": 200.0', '"fmax_mhz": 0'), "fmax_mhz is 0"),
    ],
)
def test_a_bad_record_is_named(tmp_path, damage, message):
    path = write(tmp_path, "a")
    path.write_text(damage(path.read_text()))
    with pytest.raises(AebenchError, match=rf"a\.json.*{message}"):
        read_results(tmp_path)


def test_the_earlier_folder_wins_and_says_so(tmp_path):
    write(tmp_path / "x", "a", area=1)
    write(tmp_path / "y", "a", area=2)
    assert rows(tmp_path / "y", tmp_path / "x").area_kge["a"] == 2
    assert "several records" in read_results(tmp_path / "x", tmp_path / "y").notices[0]
    assert read_results(tmp_path / "x", tmp_path / "x").notices == ()


def test_seeds_give_a_median_and_a_range(tmp_path):
    for seed, area in [(1, 10), (2, 17), (3, 11)]:
        write(tmp_path, "a", seed=seed, area=area)
    write(tmp_path, "a", seed=4, error="DRC")
    write(tmp_path, "a", seed=5, area=99, provenance={"rtl_sha256": "older"})
    row = rows(tmp_path).loc["a"]
    assert (row.area_kge, row.area_kge_min, row.area_kge_max) == (11, 10, 17)
    assert (row.seeds, row.status, row.error) == (3, "ok", "DRC")
    assert read_results(tmp_path).notices[0].startswith("Seed 5 of a ")


def test_ranks_and_fronts_are_within_one_interface_and_overlapping_ranges_tie(tmp_path):
    for design, areas in {"a": [10, 12], "b": [11.5, 13], "c": [14, 15]}.items():
        for seed, area in enumerate(areas, 1):
            write(tmp_path, design, seed=seed, area=area)
    write(tmp_path, "fast", area=90, fmax=300)
    write(tmp_path, "with-io", area=95, interface="lwc")
    write(tmp_path, "bare", area=1, fmax=900, interface="cipher")
    table = rows(tmp_path)
    assert table["rank"].to_dict() == {"a": 1, "b": 1, "c": 3, "fast": 4, "with-io": 1, "bare": 1}
    assert set(table.index[table.tied]) == {"a", "b"}
    assert set(table.index[table.pareto_front]) == {"a", "fast", "with-io", "bare"}


def test_another_method_is_named_but_an_extra_tool_is_none(tmp_path):
    write(tmp_path, "a")
    write(tmp_path, "vhdl", provenance={"tools": TOOLS | {"ghdl": "5"}})
    write(tmp_path, "newer", provenance={"tools": TOOLS | {"yosys": "0.2"}})
    write(tmp_path, "tuned", provenance={"settings_sha256": "other"})
    assert rows(tmp_path).method.to_dict() == {"a": "A", "vhdl": "A", "newer": "B", "tuned": "C"}


def test_published_rows_are_added_only_at_the_same_setting(tmp_path):
    write(tmp_path / "own", "shared", area=1)
    for design, stage in [("shared", "synth"), ("near", "synth"), ("far", "route")]:
        write(tmp_path / "published", design, stage=stage, area=2)
    both = read_results(tmp_path / "own").beside(
        read_results(tmp_path / "published"), [Setting("sky130hd", "synth")]
    )
    assert {e.design: e.metrics[0].area_kge for e in both.entries} == {"shared": 1, "near": 2}


def test_rank_correlation_by_spearmans_formula():
    # The ranks differ by 1, 1, 1, 1 and 0: 1 - 6 * 4 / (5 * 24).
    pairs = [(1, 20), (2, 10), (3, 400), (4, 30), (500, 5000)]
    assert rank_correlation(pairs) == pytest.approx(0.8)
    assert rank_correlation([(n, 7) for n in range(5)]) is None
