"""Power with glitches and without never meet, whichever of the two a record gives first."""

import pytest

from aebench import read_record
from aebench.cli.results import show_record, show_table
from aebench_analysis import Limits, Needs, Setting, compare, pick, read_results, to_frame
from aebench_analysis import quantities as q
from aebench_analysis.report.contents import sections
from synthetic import write

BEST = Setting("sky130hd", "synth")
LIMITS = Limits(area_percent=2, fmax_percent=3, cycles_percent=0, power_percent=5)
GLITCH = q.Basis(glitch=True)


@pytest.fixture
def results(tmp_path):
    write(tmp_path, "delays", power=2, delays=3, power_interval_mw=(5.5, 6.5))
    write(tmp_path, "beside", power=2, glitch=3)
    write(tmp_path, "plain", power=4, power_interval_mw=(3.9, 4.1))
    return read_results(tmp_path)


@pytest.mark.parametrize("quantity", [q.POWER, q.ENERGY, q.THROUGHPUT_PER_POWER])
@pytest.mark.parametrize("basis", [q.LONG_MESSAGES, GLITCH])
def test_both_forms_of_one_measurement_read_alike(results, quantity, basis):
    delays, beside = (results.entry(d, BEST).value(quantity, basis) for d in ("delays", "beside"))
    assert delays == pytest.approx(beside)
    assert (results.entry("plain", BEST).value(quantity, basis) is None) == basis.glitch


def test_what_does_not_scale_is_given_only_in_its_own_kind(results):
    rows = to_frame(results.entries).set_index("design")
    assert rows.power_mw.to_dict() == {"beside": 2, "delays": 2, "plain": 4}
    assert rows.glitch_power_mw.dropna().to_dict() == {"beside": 6, "delays": 6}
    for column in ("power_10mhz_mw", "clock_mw", "power_interval_low_mw"):
        assert rows[column].isna()["delays"]
        assert rows[column].notna()["plain"]

    (section,) = sections(results)
    tables = {s.name: {r.cells[0].text: r.cells[2:4] for r in s.rows} for s in section.sheets}
    assert list(map(str, tables["power"]["delays"])) == ["2", "–"]
    assert list(map(str, tables["power-with-glitches"]["delays"])) == ["6", "5.500–6.500"]
    assert list(map(str, tables["power-with-glitches"]["plain"])) == ["–", "–"]
    for plot in section.plots[-2:]:
        words = [text.get_text() for text in plot.draw().axes[0].texts]
        assert words.count("no figure") == (2 if "With glitches" in plot.caption else 1)


def test_pick_ranks_one_kind(results):
    def best(**needs):
        choice = pick(results, BEST, Needs(goal="power", **needs))
        return {entry.design for entry in choice.candidates["stream"]}

    assert best(max_mw=3) == {"beside", "delays"}
    assert best(max_mw=7, glitch=True) == {"beside", "delays"}
    assert not pick(results, BEST, Needs(max_mw=5, glitch=True)).candidates


@pytest.mark.parametrize(
    ("old", "new", "outcome"),
    [
        ({}, {"delays": 3}, "ok"),
        ({"delays": 3}, {"power": 5}, "regressed"),
        ({"delays": 3}, {"delays": 4}, "regressed"),
        ({"delays": 3}, {"delays": 3}, "ok"),
        ({}, {"power_mw": None, "power_zero_delay_mw": None}, "missing"),
    ],
)
def test_the_gate_compares_like_with_like(tmp_path, old, new, outcome):
    sides = write(tmp_path / "old", "a", **old), write(tmp_path / "new", "a", **new)
    assert compare(*map(read_results, sides), LIMITS).findings[0].outcome == outcome


def test_the_terminal_says_which_kind_it_shows(tmp_path, capsys):
    delays = read_record(write(tmp_path, "a", power=2, delays=3))
    show_record("a", delays)
    shown = capsys.readouterr().out
    assert "6.000 mW at 200.0 MHz, with glitches" in shown
    assert "2.000 mW without glitches" in shown
    show_table({"a": delays})
    *_, a, note = capsys.readouterr().out.splitlines()
    assert (a.split()[-2:], note) == (["6.000", "426.7"], "Power is with glitches.")
    show_table({"a": delays, "b": read_record(write(tmp_path, "b"))})
    *_, a, b, note = capsys.readouterr().out.splitlines()
    assert (a.split()[-2:], b.split()[-2:]) == (["2.000", "1280"], ["4.000", "640.0"])
    assert note == "Power is without glitches."
