"""Reading records, and gathering them over seeds."""

import json
from random import Random

import pytest

from aebench import AebenchError
from aebench_analysis import Setting, read_results, to_frame
from aebench_analysis.marks import Marks
from aebench_analysis.quantities import AREA, THROUGHPUT
from aebench_analysis.ranking import pareto_front, rank_correlation, ranks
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
        (lambda text: text[:200], "damaged record"),
        (lambda text: text[:4], "not a record"),
        (lambda text: "", "not a record"),
        (lambda text: text.replace('"schema": 2', '"schema": 3'), "newer aebench"),
        (lambda text: '{"schema": 3, "design": "a", "figures": {}}', "newer aebench"),
        (lambda text: text.replace('"schema": 2', '"schema": "1"'), "no schema '1'"),
        (lambda text: text.replace('"provenance"', '"providence"'), "provenance: Field required"),
        (lambda text: text.replace('"area_kge": 10.0', '"area_kge": null'), "neither area_kge"),
        (lambda text: json.dumps(json.loads(text) | {"metrics": None}), "no metrics"),
        (lambda text: text.replace('"area_kge": 10.0', '"area_kge": NaN'), "area_kge.*finite"),
        (lambda text: text.replace('"fmax_mhz": 200.0', '"fmax_mhz": 0'), "fmax_mhz is 0"),
    ],
)
def test_a_bad_record_is_named(tmp_path, damage, message):
    path = write(tmp_path, "a")
    path.write_text(damage(path.read_text()))
    with pytest.raises(AebenchError, match=rf"a\.json.*{message}"):
        read_results(tmp_path)


@pytest.mark.parametrize("value", [float("nan"), float("inf"), 0, -1])
@pytest.mark.parametrize(
    "keys",
    [
        "power_mw",
        "power_zero_delay_mw",
        "block_bits",
        "throughput_by_bytes_mbps.64",
        "glitch.ratio",
        "cycles.decrypt_per_block",
        "cycles.ad_per_block",
        "cycles.sustained_per_message",
        "cycles.operations.1.cycles",
        "cycles.workloads.paper.cycles",
        "cycles.workloads.paper.messages",
    ],
)
def test_a_figure_that_would_pass_every_comparison_is_refused(tmp_path, keys, value):
    path = write(tmp_path, "a", glitch=2, workloads={"paper": 3000})
    record = json.loads(path.read_text())
    *above, last = keys.split(".")
    part = record["metrics"]
    for key in above:
        part = part[int(key) if isinstance(part, list) else key]
    part[last] = value
    path.write_text(json.dumps(record))
    with pytest.raises(AebenchError, match=rf"a\.json.*metrics\.{keys}") as caught:
        read_results(tmp_path)
    assert caught.value.exit_status == 2


def test_a_count_may_be_zero_but_not_negative(tmp_path):
    write(tmp_path, "a", key_setup=0, flip_flops=0)
    assert len(read_results(tmp_path).entries) == 1
    write(tmp_path, "a", key_setup=-1)
    with pytest.raises(AebenchError, match="key_setup is -1"):
        read_results(tmp_path)


@pytest.mark.parametrize(
    "text",
    ["[]", "", "null", '{"schema": 7}', '{"design": "a", "tech": "t", "stage": "synth"}', "// x"],
)
def test_other_json_is_skipped_with_a_notice_unless_it_is_named(tmp_path, text):
    write(tmp_path, "a")
    (tmp_path / "pick.json").write_text(text)
    results = read_results(tmp_path)
    assert [entry.design for entry in results.entries] == ["a"]
    assert results.notices == ("pick.json is not a record, and is skipped.",)
    with pytest.raises(AebenchError, match="not a record"):
        read_results(tmp_path / "pick.json")


def test_what_is_left_of_a_record_is_not_taken_for_other_json(tmp_path):
    path = write(tmp_path / "runs", "a")
    (tmp_path / "copy.json").write_text(path.read_text()[:40])
    with pytest.raises(AebenchError, match=r"copy\.json is a damaged record"):
        read_results(tmp_path)
    path.with_suffix(".files").mkdir()
    path.write_text("{}")
    with pytest.raises(AebenchError, match=r"a\.json is not a record"):
        read_results(tmp_path / "runs")


def test_a_displaced_good_record_is_read_only_where_it_is_named(tmp_path):
    path = write(tmp_path, "a")
    kept = path.parent / "last-good" / path.name
    kept.parent.mkdir()
    path.rename(kept)
    write(tmp_path, "a", error="typo")
    for start in path.parents[:3]:
        results = read_results(start)
        assert ([entry.status for entry in results.entries], results.notices) == (["failed"], ())
    for start in (kept, kept.parent):
        assert [entry.status for entry in read_results(start).entries] == ["ok"]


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
    assert set(table.index[table.pareto_front]) == {"a", "b", "fast", "with-io", "bare"}


def test_another_method_is_named_but_an_extra_tool_is_none(tmp_path):
    write(tmp_path, "a")
    write(tmp_path, "vhdl", provenance={"tools": TOOLS | {"ghdl": "5"}})
    write(tmp_path, "newer", provenance={"tools": TOOLS | {"yosys": "0.2"}})
    write(tmp_path, "tuned", provenance={"settings_sha256": "other"})
    assert rows(tmp_path).method.to_dict() == {"a": "A", "vhdl": "A", "newer": "B", "tuned": "C"}


def test_the_present_method_is_the_unmarked_one_however_many_records_are_stale(tmp_path):
    write(tmp_path, "new")
    for design in ("old", "older"):
        write(tmp_path, design, provenance={"flow_sha256": "other"})
    results = read_results(tmp_path).marked(stale=lambda r: ["flow"] * (r.design != "new"))
    assert list(to_frame(results.entries).method) == ["A", "B", "B"]


@pytest.mark.parametrize(
    ("changes", "mark"),
    [
        ({}, ""),
        ({"checks": {"equivalence": None}}, "no proof"),
        ({"checks": {"capacitance_violations": None}}, "no limit check"),
        ({"checks": {"equivalence": None, "slew_violations": None}}, "no proof or limit check"),
        ({"luts": 100}, ""),
    ],
)
def test_a_record_is_marked_for_the_checks_that_it_lacks(tmp_path, changes, mark):
    entries = read_results(write(tmp_path, "a", **changes)).entries
    assert Marks(entries).cell(entries[0]).text == mark
    assert bool(list(Marks(entries).notes())) == bool(mark)


def test_a_probe_differs_only_where_both_ran_it(tmp_path):
    ran = {"a": {"power": "1"}, "b": {"power": "1", "proof": "1"}, "c": None}
    for design, probes in (ran | {"other": {"power": "2"}}).items():
        write(tmp_path, design, provenance={"probes": probes})
    assert rows(tmp_path).method.to_dict() == {"a": "A", "b": "A", "c": "A", "other": "B"}
    notes = list(Marks(read_results(tmp_path).entries).notes())
    assert notes[0].endswith("It differs in: power probe.")


def test_seeds_may_differ_in_tests_and_model_but_not_in_a_probe(tmp_path):
    write(tmp_path, "a", provenance={"tests_sha256": "1", "model_sha256": "1"})
    for seed in (2, 3):
        other = dict.fromkeys(("tests_sha256", "model_sha256"), str(seed))
        write(tmp_path, "a", seed=seed, provenance=other | {"probes": {"power": str(seed)}})
    results = read_results(tmp_path).marked(stale=lambda record: ["tests"] * (record.seed == 2))
    (entry,) = results.entries
    assert [record.seed for record in entry.records] == [1, 2]
    assert results.notices[0].endswith("is not that of seed 2.")
    assert entry.stale == ("tests",)


@pytest.mark.parametrize("quantity", [AREA, THROUGHPUT])
def test_ranks_and_the_front_are_those_of_their_definitions(tmp_path, quantity):
    random = Random(3)
    for n in range(40):
        area, fmax = random.randint(1, 30), 10 * random.randint(1, 30)
        for seed in range(1, random.randint(2, 3)):
            write(tmp_path, f"d{n}", seed=seed, area=area + 2 * seed, fmax=fmax + 20 * seed)
    entries = read_results(tmp_path).entries
    places, front = ranks(entries, quantity), pareto_front(entries)
    for entry in entries:
        mine = entry.spread(quantity)
        others = [other.spread(quantity) for other in entries if other is not entry]
        assert places[entry.key].place == 1 + sum(o.beats(mine, quantity) for o in others)
        assert places[entry.key].tied == any(other.ties(mine) for other in others)
        assert (entry.key in front) != any(dominates(o, entry) for o in entries if o.key in front)


def dominates(one, other):
    def beats(a, b):
        return any(a.spread(k).beats(b.spread(k), k) for k in (AREA, THROUGHPUT))

    return beats(one, other) and not beats(other, one)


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
