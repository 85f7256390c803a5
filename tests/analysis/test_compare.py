"""The regression gate."""

import pytest
from typer.testing import CliRunner

from aebench import AebenchError
from aebench.cli import app
from aebench_analysis import Limits, compare, read_results
from support import FIXTURES, aebench, bench_tiny
from synthetic import TOOLS, write

LIMITS = Limits(area_percent=2, fmax_percent=3, cycles_percent=0, power_percent=5)


@pytest.fixture
def base(tmp_path):
    (tmp_path / "base").mkdir()
    return tmp_path / "base"


@pytest.fixture
def new(tmp_path):
    (tmp_path / "new").mkdir()
    return tmp_path / "new"


def gate(base, new, **options):
    return compare(read_results(base), read_results(new), LIMITS, **options)


def outcomes(comparison):
    return [(finding.design, finding.outcome) for finding in comparison.findings]


@pytest.mark.parametrize(
    ("change", "regressed"),
    [
        ({}, []),
        ({"area": 10.2, "fmax": 194, "power": 4.2}, []),
        ({"area": 5, "fmax": 400, "power": 1, "cycles": 5}, []),
        ({"area": 10.21}, ["Area"]),
        ({"fmax": 193.9}, ["Fmax"]),
        ({"power": 4.21}, ["Power"]),
        ({"decrypt": 10.02}, ["Cycles"]),
        ({"cycles": 11, "overhead": 0}, ["Cycles"]),
        ({"overhead": 31}, ["Cycles"]),
        ({"key_setup": 2}, ["Cycles"]),
        ({"workloads": {"paper": 3001}}, ["Cycles"]),
        ({"bits": 256, "cycles": 20, "overhead": 10}, []),
    ],
)
def test_each_limit(base, new, change, regressed):
    write(base, "a", workloads={"paper": 3000})
    write(new, "a", **change)
    comparison = gate(base, new)
    assert [c.figure for c in comparison.findings[0].changes if c.regressed] == regressed
    assert comparison.passed == (not regressed)


def test_a_count_that_grows_from_zero_is_a_regression(base, new):
    write(base, "a", key_setup=0)
    write(new, "a", key_setup=3)
    assert "Cycles went from 0 to 3 for key set-up" in gate(base, new).markdown()


def test_failed_missing_fixed_and_new_designs(base, new):
    for name in ("broken", "lost"):
        write(base, name)
    write(base, "fixed", error="once")
    write(new, "broken", error="vector 3 failed\ndetails")
    for name in ("fixed", "young"):
        write(new, name)
    comparison = gate(base, new)
    assert outcomes(comparison) == [
        ("broken", "failed"),
        ("fixed", "fixed"),
        ("lost", "missing"),
        ("young", "new"),
    ]
    assert comparison.summary.startswith("FAILED: 2 of 3")
    assert "seed 1 failed: vector 3 failed\n" in comparison.markdown()
    assert gate(base, new, only=["fixed", "young"]).passed


@pytest.mark.parametrize("other", [{"tech": "nangate45"}, {"stage": "place"}, {"clock": 50}])
def test_a_record_of_another_setting_is_no_substitute(base, new, other):
    write(base, "a")
    write(new, "a", **other)
    assert not gate(base, new).passed
    assert not gate(base, new, only=["a"]).passed


def test_only_narrows_to_designs_and_to_the_settings_that_were_benched(base, new):
    for stage in ("synth", "place"):
        for name in "abc":
            write(base, name, stage=stage)
    write(base, "a", stage="place", clock=50)
    write(new, "a", stage="place")
    assert gate(base, new, only=["a"]).passed
    assert outcomes(gate(base, new, only=["a", "b"])) == [("a", "ok"), ("b", "missing")]
    assert outcomes(gate(base, new, only=["a"], clocks_mhz=[50])) == [("a", "ok"), ("a", "missing")]
    assert "Neither side has a record here of z." in gate(base, new, only=["a", "z"]).notices


def test_nothing_to_compare_never_passes(base, new):
    with pytest.raises(AebenchError, match="no records"):
        gate(base, new)
    write(base, "a")
    assert not gate(base, new).passed
    assert not gate(base, new, only=["a"]).passed
    with pytest.raises(AebenchError, match="no record of b"):
        gate(base, new, only=["b"])


def test_seeds_are_compared_with_the_same_seeds(base, new):
    for seed, area in [(1, 10), (2, 12), (3, 13)]:
        write(base, "a", seed=seed, area=area)
    write(new, "a", area=11)
    assert outcomes(gate(base, new)) == [("a", "regressed")]
    write(new, "a", area=10)
    assert gate(base, new).passed
    write(new, "a", seed=2, error="DRC")
    assert outcomes(gate(base, new)) == [("a", "failed")]


@pytest.mark.parametrize(
    ("second", "outcome"),
    [
        ({"provenance": {"rtl_sha256": "newer"}, "error": "does not compile"}, "failed"),
        ({"provenance": {"rtl_sha256": "newer"}, "area": 99}, "mixed"),
        ({"provenance": {"flow_sha256": "newer"}}, "mixed"),
    ],
)
def test_no_new_seed_is_dropped_from_the_gate(base, new, second, outcome):
    write(base, "a")
    write(new, "a")
    write(new, "a", seed=2, **second)
    comparison = gate(base, new)
    assert (outcomes(comparison), comparison.passed) == ([("a", outcome)], False)
    assert gate(new, base).passed
    assert gate(new, base).notices[0].startswith("In the baseline: Seed 2 of a")


def test_a_second_record_of_a_new_seed_is_not_dropped_either(base, new):
    write(base, "a")
    write(new, "a").rename(new / "copy.json")
    write(new, "a", area=99)
    assert outcomes(gate(base, new)) == [("a", "mixed")]


def test_a_failure_that_hides_the_baselines_figures_is_not_fixed(base, new):
    write(base, "a", error="typo", provenance={"rtl_sha256": "other"})
    write(base, "a", seed=2)
    write(new, "a", area=99)
    assert outcomes(gate(base, new)) == [("a", "mixed")]


def test_other_json_is_skipped_but_not_in_the_place_of_a_record(base, new):
    for side in (base, new):
        write(side, "a")
        write(side, "b")
    (new / "pick.json").write_text("[]")
    comparison = gate(base, new)
    assert comparison.passed
    assert comparison.notices == ("pick.json is not a record, and is skipped.",)
    write(base, "b").write_text("[]")
    with pytest.raises(AebenchError, match=r"b\.json in the baseline"):
        gate(base, new)


def test_a_stale_new_record_is_named(base, new, monkeypatch):
    monkeypatch.setattr("aebench.cli.records.stale_reasons", lambda record: ("record schema",))
    for side in (base, new):
        write(side, "aes-128", built_in=True)
        write(side, "mine", built_in=False)
    result = CliRunner().invoke(app, ["compare", str(base), str(new)])
    assert result.exit_code == 0
    assert "operating point): aes-128. Changed since: record schema." in result.stdout


def test_the_command(base, new, tmp_path):
    (tmp_path / "study.toml").write_text('designs = ["a_<b>"]')
    for name in ("a_<b>", "other"):
        write(base, name)
    write(new, "a_<b>", area=10.3, provenance={"tools": TOOLS | {"yosys": "0.2"}})
    summary = tmp_path / "summary.md"
    summary.write_text("earlier step\n")
    options = ("compare", base, new, "--only", "study.toml")

    result = aebench(*options, "--markdown", summary, cwd=tmp_path, COLUMNS=20)
    assert result.returncode == 1
    assert result.stdout.split("Result")[1].split()[:6] == [
        "a_<b>",
        "+3.0%",
        "0%",
        "0%",
        "0%",
        "regressed",
    ]
    assert "Tool versions differ: yosys 0.1 → 0.2." in result.stdout
    assert summary.read_text().startswith("earlier step\n**FAILED: 1 of 1")
    assert "| a\\_&lt;b&gt; | **+3.0%** | 0% | 0% | 0% | **regressed** |" in summary.read_text()

    limits = "".join(f"{key} = 4\r\n" for key in Limits.model_fields)
    (tmp_path / "limits.toml").write_text(limits, encoding="utf-8-sig")
    assert aebench(*options, "--limits", "limits.toml", cwd=tmp_path).returncode == 0

    result = aebench("compare", base, new, "--only", "otter", cwd=tmp_path)
    assert (result.returncode, "Did you mean other?" in result.stderr) == (2, True)


def test_a_core_that_was_really_made_larger_is_caught(toy, base, new, tmp_path):
    """It keeps an inverted copy of its state, which changes no output."""
    larger = toy(
        "toy_cipher",
        ("  logic done_q;", "  logic done_q;\n  logic [7:0] copy_q;"),
        ("out_data_o = {right_q, left_q}", "out_data_o = {right_q, left_q & ~copy_q}"),
        ("{left_q, right_q, round_q, done_q} <=", "{left_q, right_q, round_q, done_q, copy_q} <="),
        ("      done_q  <=", "      if (round_q != '0) copy_q <= ~right_q;\n      done_q  <="),
    )
    assert bench_tiny(FIXTURES / "toy_cipher", "--out", base, cwd=tmp_path).returncode == 0
    assert bench_tiny(larger, "--out", new, cwd=tmp_path).returncode == 0
    assert gate(base, base).passed
    result = aebench("compare", base, new, cwd=tmp_path)
    assert result.returncode == 1
    assert "Area went from" in result.stdout
