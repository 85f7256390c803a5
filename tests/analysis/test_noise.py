"""A difference within the flow's noise is a tie, and the noise is what the records show."""

import math

import pytest

from aebench.files import read_toml
from aebench.locations import CONFIGS
from aebench_analysis import Needs, Setting, pick, read_results
from aebench_analysis import quantities as q
from aebench_analysis.noise import ASIC, Source
from aebench_analysis.ranking import pareto_front, ranks
from support import ROOT
from synthetic import write


def test_the_published_seeds_lie_within_the_noise():
    seeded = [e for e in read_results(ROOT / "results").entries if len(e.metrics) > 1]
    assert len(seeded) >= 3
    for entry in seeded:
        for quantity in q.QUANTITIES.values():
            for basis in (q.LONG_MESSAGES, q.WITHOUT_GLITCHES):
                if spread := entry.spread(quantity, basis):
                    assert spread.high <= spread.low * spread.noise, (entry.design, quantity.key)


def test_the_noise_follows_from_the_published_seeds():
    """By the rule in docs/method.md."""
    entries = read_results(ROOT / "results").entries
    seeded = [e for e in entries if len(e.metrics) > 1 and e.records[0].tech == "sky130hd"]
    figures = {Source.AREA: q.AREA, Source.CLOCK: q.FMAX, Source.POWER: q.POWER}
    for source, quantity in (figures | {Source.ENERGY: q.ENERGY}).items():
        spreads = [entry.spread(quantity, q.LONG_MESSAGES) for entry in seeded]
        largest = max(spread.high / spread.low - 1 for spread in spreads)
        assert ASIC.percent[source] == math.ceil(120 * largest), source


def test_the_gate_lets_nothing_pass_that_is_beyond_the_noise():
    limits = read_toml(CONFIGS / "limits.toml")
    assert limits == {"area_percent": 1, "fmax_percent": 4, "power_percent": 5, "cycles_percent": 0}
    for name, source in {"area": Source.AREA, "fmax": Source.CLOCK, "power": Source.ENERGY}.items():
        assert limits[f"{name}_percent"] <= ASIC.percent[source]


@pytest.mark.parametrize(
    ("quantity", "clock", "near", "far"),
    [
        (q.AREA, None, {"area": 10.29}, {"area": 10.31}),
        (q.FMAX, None, {"fmax": 207}, {"fmax": 209}),
        (q.TAP_PER_BIT, None, {"area": 10.70}, {"area": 10.72}),
        (q.THROUGHPUT, None, {"fmax": 207}, {"fmax": 209}),
        (q.THROUGHPUT, 50, {"fmax": 400}, {"bits": 129}),
        (q.THROUGHPUT_PER_AREA, None, {"area": 10.70}, {"area": 10.72}),
        (q.THROUGHPUT_PER_AREA, 50, {"area": 10.29}, {"area": 10.31}),
        (q.POWER, None, {"power": 4.31}, {"power": 4.33}),
        (q.POWER, 50, {"power": 4.19}, {"power": 4.21}),
        (q.ENERGY, None, {"power": 4.19}, {"power": 4.21}),
        (q.THROUGHPUT_PER_POWER, None, {"power": 4.19}, {"power": 4.21}),
        (q.CYCLES_PER_BYTE, None, {"fmax": 400}, {"bits": 129}),
    ],
)
def test_records_of_one_seed_are_tied_up_to_the_noise(tmp_path, quantity, clock, near, far):
    write(tmp_path, "a", clock=clock)
    for changes, expected in ((near, ["1=", "1="]), (far, ["1", "2"])):
        write(tmp_path, "b", clock=clock, **changes)
        places = ranks(read_results(tmp_path).entries, quantity)
        assert sorted(map(str, places.values())) == expected


@pytest.mark.parametrize(
    ("quantity", "near", "far"),
    [(q.FMAX, {"fmax": 233}, {"fmax": 235}), (q.LUTS, {"luts": 1059}, {"luts": 1061})],
)
def test_an_fpga_has_a_noise_of_its_own(tmp_path, quantity, near, far):
    routed = {"tech": "ecp5", "stage": "route", "luts": 1000, "fmax": 200}
    write(tmp_path, "a", **routed)
    for changes, expected in ((near, ["1=", "1="]), (far, ["1", "2"])):
        write(tmp_path, "b", **routed | changes)
        places = ranks(read_results(tmp_path).entries, quantity)
        assert sorted(map(str, places.values())) == expected


def test_the_noise_neither_puts_a_design_on_the_front_nor_takes_it_off(tmp_path):
    write(tmp_path, "best", area=10, fmax=200)
    write(tmp_path, "tied", area=10.05, fmax=195)
    write(tmp_path, "slow", area=9.96, fmax=100)
    write(tmp_path, "large", area=20, fmax=205)
    assert {key.design for key in pareto_front(read_results(tmp_path).entries)} == {"best", "tied"}


def test_a_chain_of_ties_does_not_take_the_fastest_design_off_the_front(tmp_path):
    for step in range(5):  # Each is clearly larger than the last, and tied with it in speed.
        write(tmp_path, f"d{step}", area=10 * 1.08**step, fmax=200 * 1.03**step)
    front = pareto_front(read_results(tmp_path).entries)
    assert {key.design for key in front} == {"d0", "d2", "d4"}


def test_pick_names_the_ties_that_it_does_not_show(tmp_path):
    for design, area in {"a": 10, "b": 10.05, "c": 11}.items():
        write(tmp_path, design, area=area)
    sheet = pick(read_results(tmp_path), Setting("sky130hd", "synth"), Needs()).sheet(1)
    assert [cell.text for cell in sheet.rows[0].cells[:2]] == ["1=", "a"]
    assert sheet.notes[0] == "Also tied for first place: b."
    assert "3% in area" in sheet.notes[1]
