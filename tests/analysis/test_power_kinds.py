"""Power with glitches and without never meet, whichever of the two a record gives first."""

import pytest

from aebench import AebenchError, read_record
from aebench.cli.results import show_record, show_table
from aebench_analysis import Limits, Needs, Setting, compare, pick, read_results, to_frame
from aebench_analysis import quantities as q
from aebench_analysis.report.contents import sections
from synthetic import write

BEST = Setting("sky130hd", "synth")
LIMITS = Limits(area_percent=2, fmax_percent=3, cycles_percent=0, power_percent=5)
PLAIN = {"activity": "zero-delay"}


@pytest.fixture
def results(tmp_path):
    write(tmp_path, "delays", power=2, delays=3, power_interval_mw=(5.5, 6.5))
    write(tmp_path, "beside", power=2, glitch=3)
    write(tmp_path, "plain", power=4, power_interval_mw=(3.9, 4.1), **PLAIN)
    return read_results(tmp_path)


@pytest.mark.parametrize("quantity", [q.POWER, q.ENERGY, q.THROUGHPUT_PER_POWER, q.POWER_10MHZ])
@pytest.mark.parametrize("basis", [q.LONG_MESSAGES, q.WITHOUT_GLITCHES])
def test_both_forms_of_one_measurement_read_alike(results, quantity, basis):
    delays, beside = (results.entry(d, BEST).value(quantity, basis) for d in ("delays", "beside"))
    assert delays == pytest.approx(beside)
    assert (results.entry("plain", BEST).value(quantity, basis) is None) == basis.glitch


def test_glitches_add_nothing_to_leakage_at_10_mhz(tmp_path):
    # At 200 MHz, 1 mW of leakage and 2 mW of dynamic power, to which glitches add 3 mW.
    (entry,) = read_results(write(tmp_path, "a", power=3, glitch=2, power_10mhz_mw=1.1)).entries
    assert entry.value(q.POWER_10MHZ) == pytest.approx(1.25)


def test_a_column_of_the_frame_holds_one_kind(results):
    rows = to_frame(results.entries).set_index("design")
    assert rows.power_mw.dropna().to_dict() == {"beside": 6, "delays": 6}
    assert rows.activity.dropna().to_dict() == {"beside": "delays", "delays": "delays"}
    assert rows.power_zero_delay_mw.to_dict() == {"beside": 2, "delays": 2, "plain": 4}
    for column in ("clock_mw", "power_interval_low_mw"):
        assert list(rows[column].dropna().index) == ["delays"]
    alone = to_frame([results.entry("plain", BEST)]).iloc[0]
    assert (alone.power_mw, alone.activity) == (4, "zero-delay")


def columns(sheet):
    return {
        c.heading: [str(row.cells[i]) for row in sheet.rows] for i, c in enumerate(sheet.columns)
    }


def test_a_mixed_table_has_columns_for_each_kind(results):
    (section,) = sections(results)
    table, efficiency, _, power = map(columns, section.sheets)
    for found in (table, power):
        assert found["Design"] == ["beside", "delays", "plain"]
        assert found["Power (mW)"] == ["6", "6", "–"]
        assert found["Power without glitches (mW)"] == ["2", "2", "4"]
    assert efficiency["Energy (pJ/bit)"][2] == "–"
    assert power["95% interval (mW)"] == ["–", "5.500–6.500", "–"]
    assert "1 of 3 runs lack them" in section.methods

    plots = {plot.name: plot for plot in section.plots}
    assert "With glitches. Known only without glitches: plain." in plots["power"].caption
    for name, label, values in [
        ("power", "Power (mW)", [6, 6]),
        ("power-without-glitches", "Power without glitches (mW)", [2, 2, 4]),
    ]:
        axes = plots[name].draw().axes[0]
        assert (axes.get_xlabel(), [bar.get_width() for bar in axes.patches]) == (label, values)


@pytest.mark.parametrize("activity", ["delays", "zero-delay"])
def test_a_report_of_one_kind_is_whole_and_labels_only_figures_without_glitches(tmp_path, activity):
    write(tmp_path, "a", activity=activity)
    (section,) = sections(read_results(tmp_path))
    label = "" if activity == "delays" else " without glitches"
    table, efficiency, _, power = map(columns, section.sheets)
    assert [h for h in table if "mW" in h] == [f"Power{label} (mW)", f"Efficiency{label} (Mbps/mW)"]
    assert f"Energy{label} (pJ/bit)" in efficiency
    assert power[f"Clock{label} (mW)"] == ["0.4000"]
    plots = {plot.name: plot for plot in section.plots}
    assert not [name for name in plots if "glitches" in name]
    assert plots["power-split"].draw().axes[0].get_xlabel() == f"Share of power{label} (%)"


def test_pick_ranks_one_kind(results):
    def best(**needs):
        choice = pick(results, BEST, Needs(**needs))
        return {entry.design for entry in choice.candidates.get("stream", ())}

    assert best(max_mw=3, glitch=False) == {"beside", "delays"}
    assert best(max_mw=7) == best(goal="energy") == best(glitch=True) == {"beside", "delays"}
    assert not best(max_mw=5)
    shown = columns(pick(results, BEST, Needs()).sheet(3))
    assert (shown["mW"], shown["mW (without glitches)"]) == (["6", "6", "–"], ["2", "2", "4"])


def test_pick_answers_from_records_without_glitches_unless_it_must_have_them(tmp_path):
    results = read_results(write(tmp_path, "a", **PLAIN))
    sheet = pick(results, BEST, Needs(goal="power")).sheet(3)
    assert columns(sheet)["mW (without glitches)"] == ["4"]
    assert "mW" not in columns(sheet)
    with pytest.raises(AebenchError, match="aebench bench --glitch"):
        pick(results, BEST, Needs(glitch=True))


@pytest.mark.parametrize(
    ("old", "new", "outcome", "power"),
    [
        ({"delays": 3}, {"delays": 3}, "ok", "0%"),
        ({"delays": 3}, {"delays": 4}, "regressed", "+33.3%"),
        ({"delays": 3}, {"delays": 2, "power": 6}, "ok", "0%"),
        (PLAIN, PLAIN | {"power": 5}, "regressed", "+25.0% (without glitches)"),
        (PLAIN, {"delays": 3, "power": 5}, "ok", "left out"),
        ({"glitch": 2}, {"delays": 3}, "ok", "left out"),
        ({"delays": 3}, PLAIN | {"power": 50}, "ok", "left out"),
        (PLAIN, {"area": 11}, "regressed", "left out"),
        (PLAIN, {"fmax": 100}, "regressed", "left out"),
        (PLAIN, {"cycles": 11}, "regressed", "left out"),
        ({}, {"power_mw": None, "power_zero_delay_mw": None}, "missing", "–"),
        ({}, PLAIN | {"power_mw": None, "power_zero_delay_mw": None}, "missing", "–"),
    ],
)
def test_the_gate_compares_like_with_like(tmp_path, old, new, outcome, power):
    sides = write(tmp_path / "old", "a", **old), write(tmp_path / "new", "a", **new)
    comparison = compare(*map(read_results, sides), LIMITS)
    assert comparison.findings[0].outcome == outcome
    assert columns(comparison.sheet())["Power"] == [power]
    assert ("Power was left out" in comparison.summary) == (power == "left out")


def test_the_terminal_says_which_kind_it_shows(tmp_path, capsys):
    delays = read_record(write(tmp_path, "a", power=2, delays=3))
    show_record("a", delays)
    shown = capsys.readouterr().out
    assert "6.000 mW at 200.0 MHz, with glitches" in shown
    assert "2.000 mW without glitches" in shown
    show_table({"a": delays})
    *_, a, note = capsys.readouterr().out.splitlines()
    assert (a.split()[-2:], note) == (["6.000", "426.7"], "Power is with glitches.")
    show_table({"a": delays, "b": read_record(write(tmp_path, "b", **PLAIN))})
    *_, a, b, note = capsys.readouterr().out.splitlines()
    assert (a.split()[-2:], b.split()[-2:]) == (["2.000", "1280"], ["4.000", "640.0"])
    assert note == "Power is without glitches."
