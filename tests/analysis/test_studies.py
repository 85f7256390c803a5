"""Verdicts on claims, comparisons of pairs, and the built-in studies."""

from dataclasses import replace

import pytest

from aebench import AebenchError
from aebench.catalog.named import configs_in
from aebench.cli.studies import study_to_report
from aebench_analysis import Plan, Setting, Study, read_results
from aebench_analysis.report.contents import sections
from aebench_analysis.studies.claims import claims_sheet
from support import ROOT
from synthetic import write

BEST = Setting("sky130hd", "synth")
POWER = {"quantity": "power_mw", "direction": "lower"}
PLAIN = {"activity": "zero-delay"}


def verdict(folder, designs, claim):
    """Each design is its figures, or a list of those of its seeds."""
    for design, seeds in designs.items():
        for seed, figures in enumerate(seeds if isinstance(seeds, list) else [seeds], 1):
            write(folder, design, seed=seed, **figures)
    plan = Plan(claims=[{"text": "so it is", "quantity": "area_kge"} | claim])
    study = Study(name="s", designs=tuple("abcde"), plan=plan)
    return str(claims_sheet(study, read_results(folder), [BEST]).rows[0].cells[-1])


def areas(*values):
    return [{"area": value} for value in values]


@pytest.mark.parametrize(
    ("base", "variant", "claim", "expected"),
    [
        (areas(10), areas(7), {"ratios": [0.7]}, "holds"),
        (areas(10), areas(8), {"ratios": [0.7]}, "holds in direction only"),
        (areas(10), areas(7.05), {"ratios": [0.7]}, "holds within the noise"),
        (areas(10), areas(9.95), {"direction": "lower"}, "tied"),
        (areas(10), areas(10.05), {"direction": "lower"}, "tied"),
        (areas(10), areas(15), {"ratios": [0.7]}, "does not hold"),
        (areas(10), areas(15), {"ratios": [1.4]}, "holds"),
        (areas(10), areas(11), {"direction": "higher"}, "holds"),
        (areas(10), areas(11), {"direction": "equal"}, "does not hold"),
        (areas(10), areas(10), {"direction": "equal"}, "holds"),
        (areas(10, 12, 8), areas(5, 6, 8.1), {"direction": "lower"}, "tied"),
        (areas(10), {"error": "DRC"}, {"direction": "lower"}, "not measured"),
        (areas(10), [], {"direction": "lower"}, "not measured"),
        ({"power": 4}, {"power": 2}, POWER, "holds"),
        (PLAIN, PLAIN | {"power": 2}, POWER, "not established"),
        ({"power": 4, "glitch": 1.1}, PLAIN | {"power": 2}, POWER, "not established"),
        ({"power": 4, "glitch": 1.1}, {"power": 2, "glitch": 1.5}, POWER, "holds"),
        ({"power": 4, "glitch": 1.1}, {"power": 2, "glitch": 3}, POWER, "does not hold"),
        (PLAIN, {"power": 2}, POWER | {"quantity": "energy_pj_per_bit"}, "not established"),
        (
            {"glitch": 1.1},
            {"glitch": 2},
            POWER | {"quantity": "mbps_per_mw"},
            "holds",
        ),
        (PLAIN, {"power": 2, "delays": 3}, POWER | {"zero_delay_power": True}, "holds"),
        ({}, {"power": 2, "delays": 3}, POWER | {"zero_delay_power": True}, "does not hold"),
        (
            {"power": 4, "power_interval_mw": (3.7, 4.3)},
            {"power": 3.5, "power_interval_mw": (3.25, 3.75)},
            POWER | {"zero_delay_power": True},
            "tied",
        ),
        (
            {"cycles": 20, "workloads": {"paper": 100}},
            {"cycles": 10, "workloads": {"paper": 200}},
            {"quantity": "mbps_per_kge", "workload": "paper", "direction": "higher"},
            "does not hold",
        ),
        ({}, {}, {"quantity": "mbps_per_kge", "workload": "x", "ratios": [2]}, "not measured"),
        (
            {},
            {"area": 5, "interface": "lwc", "provenance": {"flow_sha256": "other"}},
            {"direction": "lower"},
            "holds (methods differ, interfaces differ)",
        ),
    ],
)
def test_a_claimed_change(tmp_path, base, variant, claim, expected):
    claim = {"kind": "change", "pairs": [["a", "b"]]} | claim
    assert verdict(tmp_path, {"a": base, "b": variant}, claim) == expected


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ({"lowest": ["a"]}, "holds"),
        ({"lowest": ["a", "d"]}, "does not hold"),
        ({"lowest": ["a", "d"], "any": True}, "holds"),
        ({"lowest": ["b", "d"], "any": True}, "does not hold"),
        ({"lowest": ["a", "b"]}, "tied"),
        ({"highest": ["d"]}, "holds"),
        ({"highest": ["a"]}, "does not hold"),
        ({"lowest": ["a"], "among": ["b", "e"]}, "not measured"),
        ({"lowest": ["b", "e"], "any": True}, "not measured"),
        ({"lowest": ["b"], "among": ["a", "e"]}, "does not hold"),
    ],
)
def test_a_claimed_order(tmp_path, claim, expected):
    designs = {"a": areas(1), "b": areas(2, 3.1), "c": areas(3), "d": areas(4)}
    assert verdict(tmp_path, designs, {"kind": "order", "among": list("abcd")} | claim) == expected


@pytest.mark.parametrize(
    ("rho", "among", "expected"),
    [
        (-0.5, "abcd", "holds"),
        (-0.9, "abcd", "does not hold"),
        (0.5, "abcd", "does not hold"),
        (-0.5, "abcde", "not measured"),
    ],
)
def test_a_claimed_correlation(tmp_path, rho, among, expected):
    points = zip("abcd", (1, 2, 3, 4), (400, 300, 100, 200), strict=True)
    designs = {design: {"area": area, "fmax": fmax} for design, area, fmax in points}
    claim = {"kind": "correlation", "against": "fmax_mhz", "rho": rho, "among": list(among)}
    assert verdict(tmp_path, designs, claim) == expected


def cells(sheet, group, first):
    """One row, by its columns' headings."""
    (row,) = (r for r in sheet.rows if group in r.group and r.cells[0].text.startswith(first))
    return {column.heading: cell for column, cell in zip(sheet.columns, row.cells, strict=True)}


def sheets(folder, *studies):
    found = sections(read_results(folder), studies)
    return {
        f"{section.folder}/{sheet.name}": sheet for section in found for sheet in section.sheets
    }


def test_a_pair_stands_beside_the_papers_ratios_by_luts_and_by_slices(tmp_path):
    write(tmp_path, "scream10", area=10, fmax=100, **PLAIN)
    write(tmp_path, "scream10@pipe2", area=12, fmax=150)
    found = sheets(tmp_path, study_to_report("pipelining"), study_to_report("cloc"))
    assert not any("cloc" in name for name in found)
    sheet = found["sky130hd-synth-pipelining/two-stages-against-one"]
    row = cells(sheet, "scream10@pipe2", "Throughput per area")
    assert (row["Our ratio"].value, row["Verdict"].text) == (pytest.approx(1.25), "better")
    assert row["Published, by LUTs"].value == pytest.approx(1977 / 3968 / (1071 / 3644))
    assert row["Published, by slices"].value == pytest.approx(1977 / 2442 / (1071 / 1546))
    assert cells(sheet, "scream10@pipe2", "Energy")["Verdict"].text == "not established"
    assert "FPGA" in sheet.notes[0]
    assert cells(found["sky130hd-synth/table"], "", "colm0@pipe2")["Notes"].text == "missing"


def test_cores_with_the_cloc_papers_own_figures_give_its_percentages(tmp_path):
    for design, area, period, cycles, power, slow_area, slow_power in [
        ("cloc-aes128@two-core", 94.87, 1.70, 2252, 25.02, 81.53, 0.00428),
        ("cloc-aes128", 67.09, 1.34, 3352, 19.59, 46.59, 0.0026),
    ]:
        load = {"workloads": {"paper": cycles}}
        write(tmp_path, design, area=area, fmax=1000 / period, power=power, **load)
        write(tmp_path, design, area=slow_area, power=slow_power, clock=0.1, **load)
    claims = sheets(tmp_path, study_to_report("cloc"))["sky130hd-synth-cloc/claims"]
    printed, ours = ([row.cells[column].text for row in claims.rows] for column in (1, 2))
    assert printed == ["−29.3%", "−21.2%", "+20.6%", "−21.7%", "−42.9%", "+17.6%", "−37.8%"]
    # The paper rounds its bits per cycle first, and its last figure is not its table's.
    assert ours == ["−29.3%", "−21.2%", "+20.5%", "−21.7%", "−42.9%", "+17.6%", "−39.3%"]
    verdicts = [row.cells[-1].text for row in claims.rows]
    assert verdicts == ["holds"] * 2 + ["holds within the noise"] + ["holds"] * 4


def test_our_rows_beside_the_surveys(tmp_path):
    survey = study_to_report("survey")
    for design, (area, fmax, _, _, power, _) in survey.published.tables[0].rows.items():
        for tech in ("nangate45", "sky130hd"):
            write(tmp_path, design, tech=tech, area=2 * area, fmax=1e5 / fmax, power=7 * power)
    found = sheets(tmp_path, survey)
    assert not any(name.startswith("sky130hd-synth-survey/beside") for name in found)
    beside = {name.split("/")[1]: s for name, s in found.items() if "nangate45-synth-sur" in name}

    row = cells(beside["beside-area-kge"], "The survey's Table 1", "gcm-aes128")
    assert (row["Area, published (kGE)"].text, row["Area, ratio"].text) == ("24.3", "2.000×")
    row = cells(beside["beside-area-kge"], "Other authors", "gcm-aes128")
    assert (row["Area, published (kGE)"].text, row["Area, ratio"].text) == ("34.5", "–")
    row = cells(beside["beside-tap-ns-kge"], "Unrolled", "aes-128@unroll5")
    assert (row["TAP, published (ns·kGE)"].text, row["Notes"].text) == ("1766", "missing")
    row = cells(beside["beside-ranks"], "stream", "ocb3-aes128")
    assert row["Power, our rank"].value == row["Power, published rank"].value == 22

    agreement = {r.cells[0].text: r.cells[2:] for r in beside["beside-agreement"].rows}
    assert [cell.text for cell in agreement["Area"]] == ["1.00", "2.000×"]
    assert agreement["Fmax"][0].value == pytest.approx(-1)
    assert [cell.text for cell in agreement["Power"]] == ["1.00", "–"]
    assert agreement["TAP"][1].detail.startswith("area 2.00 × cycles")
    row = cells(beside["beside-tap-ns-kge"], "The survey's Table 1", "aes-128")
    assert row["TAP, ratio"].detail == "2.00 × 1.00 × 0.721"


def test_the_surveys_claims_as_stated_here_hold_in_its_own_table_but_one(tmp_path):
    rows = claims_sheet(study_to_report("survey"), read_results(tmp_path), [BEST]).rows
    printed = {row.cells[0].text: row.cells[1].text for row in rows}
    assert {text for text, word in printed.items() if not word.startswith(("holds", "ρ"))} == {
        "A scheme with Keccak has the highest throughput"
    }


def test_the_surveys_figures_follow_from_each_other():
    """A slip in copying any of a row's six figures would break one of its three identities."""
    rows = study_to_report("survey").published.tables[0].rows
    assert len(rows) == 22
    unlike = {}
    for design, (kge, mhz, tap, mbps, mw, mbps_per_mw) in rows.items():
        cycles = tap * mhz / 1000 / kge
        bits = mbps * round(cycles) / mhz
        assert mbps / mw == pytest.approx(mbps_per_mw, rel=0.001), design
        if (cycles, bits) != pytest.approx((round(cycles), round(bits / 8) * 8), rel=0.005):
            unlike[design] = tap, mbps
    # The survey prints these so, though they miss their other figures by about 2%.
    assert unlike == {"present-80": (122.11, 2079.0), "spongewrap-quark176": (1485.5, 23.12)}


def test_a_missing_design_does_not_take_the_glitches_from_the_others(tmp_path):
    designs = {"a": {"power": 2, "delays": 3}, "b": {"power": 4}}
    claim = {"kind": "order", "quantity": "power_mw", "lowest": ["a"], "among": ["b", "c"]}
    assert verdict(tmp_path, designs, claim) == "does not hold"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('quantity = "area_kge"', 'quantity = "size"', r"mine\.toml:\d+: .*'size' is not one of"),
        ("zero_delay_power = true", "zero_delay = true", "unknown key .*zero_delay"),
        ("ratios = [0.707]", "ratios = [0.707, 1]", "one per pair"),
        ("at = 0.1", "at = 0.2", "not in clocks_mhz"),
        ('pairs = [["cloc-aes128@two-core"', 'pairs = [["clock"', "names clock"),
        ('published = "cloc"', 'published = "clog"', "Did you mean cloc"),
    ],
)
def test_a_slip_in_a_study_is_named(tmp_path, old, new, message):
    path = tmp_path / "mine.toml"
    path.write_text(configs_in("studies")["cloc"].read_text().replace(old, new))
    with pytest.raises(AebenchError, match=message):
        study_to_report(str(path))


def test_a_study_without_a_report_counts_only_at_its_own_stage(tmp_path):
    write(tmp_path, "a")
    study = Study(name="s", designs=("a", "b"), stage="place")
    assert len(sheets(tmp_path, study)["sky130hd-synth/table"].rows) == 1
    assert len(sheets(tmp_path, replace(study, stage="synth"))["sky130hd-synth/table"].rows) == 2


def test_the_manuals_example_is_a_study(tmp_path):
    example = (ROOT / "docs" / "studies.md").read_text().split("```toml\n")[1].split("```")[0]
    (tmp_path / "mine.toml").write_text(example)
    for design, power in [("ascon-aead128", 4), ("ascon-aead128@unroll2", 3)]:
        write(tmp_path, design, power=power, glitch=1.5)
    claims = sheets(tmp_path, study_to_report(str(tmp_path / "mine.toml")))[
        "sky130hd-synth-mine/claims"
    ]
    assert [row.cells[-1].text for row in claims.rows] == ["holds", "not measured"]
