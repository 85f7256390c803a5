"""A run never loses a good result, and never passes off an old one as its own."""

import shutil

import pytest

from aebench import read_record
from support import FIXTURES, bench_tiny

TOY = FIXTURES / "toy_cipher"
RECORD = "runs/tiny/synth/toy-cipher.json"
KEPT = "runs/tiny/synth/last-good/toy-cipher.json"
TYPO = ("logic done_q;", "logic done_q")
# The same cipher from other RTL.
REWRITE = ("assign key_ready_o = 1'b1;", "assign key_ready_o = key_valid_i;")


def contents(record):
    files = sorted(path for path in record.with_suffix(".files").rglob("*") if path.is_file())
    assert files
    return [path.read_bytes() for path in (record, *files)]


def bench(*arguments, cwd, status=0):
    result = bench_tiny(*arguments, cwd=cwd)
    assert result.returncode == status, result.stderr
    return result.stderr


def test_failures_leave_the_last_good_record_beside_them(toy, tmp_path):
    bench(toy("toy_cipher"), cwd=tmp_path)
    good = contents(tmp_path / RECORD)
    for options in (["--no-cache", "--step-minutes", 0.0001], []):
        manifest = toy("toy_cipher", *([] if options else [TYPO]))
        assert f"is kept as {KEPT}" in bench(manifest, *options, cwd=tmp_path, status=1)
        assert read_record(tmp_path / RECORD).status == "failed"
        assert contents(tmp_path / KEPT) == good

    bench(toy("toy_cipher"), cwd=tmp_path)
    assert read_record(tmp_path / RECORD).status == "ok"
    assert not list((tmp_path / KEPT).parent.iterdir())


def test_a_run_without_glitches_does_not_lose_the_figure_with_them(toy, tmp_path):
    bench(toy("toy_cipher"), "--glitch", cwd=tmp_path)
    good = contents(tmp_path / RECORD)
    assert "so it stays" in bench(toy("toy_cipher"), "--no-glitch", cwd=tmp_path)
    assert contents(tmp_path / RECORD) == good
    bench(toy("toy_cipher", REWRITE), "--no-glitch", cwd=tmp_path)
    assert read_record(tmp_path / RECORD).metrics.glitch is None
    assert contents(tmp_path / KEPT) == good


def test_another_core_of_the_same_name_is_refused(toy, tmp_path):
    first, second = toy("toy_cipher", folder="a"), toy("toy_cipher", REWRITE, folder="b")
    bench(first, cwd=tmp_path)
    good = contents(tmp_path / RECORD)
    assert "a `name` of its own" in bench(second, cwd=tmp_path, status=2)

    other = toy("toy_aead")
    other.write_text(other.read_text().replace("toy-aead", "toy-cipher"))
    assert "Elaborate" not in bench(other, cwd=tmp_path, status=2)
    assert contents(tmp_path / RECORD) == good

    # Once the first is gone, the second may be that core in a new place.
    shutil.rmtree(first.parent)
    bench(second, cwd=tmp_path)
    assert contents(tmp_path / KEPT) == good


def test_an_edit_of_the_same_core_replaces_its_record(toy, tmp_path):
    bench(toy("toy_cipher"), cwd=tmp_path)
    before = read_record(tmp_path / RECORD).provenance.rtl_sha256
    bench(toy("toy_cipher", REWRITE), cwd=tmp_path)
    assert read_record(tmp_path / RECORD).provenance.rtl_sha256 != before
    assert not (tmp_path / KEPT).exists()


DAMAGE = {
    "lost": lambda record: (record.with_suffix(".files") / "netlist.v").unlink(),
    "cut": lambda record: (record.with_suffix(".files") / "activity.saif").write_text(""),
    "edited": lambda record: record.write_text(
        record.read_text().replace('"flip_flops": 21', '"flip_flops": 12')
    ),
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_a_job_is_up_to_date_only_with_all_its_files(kind, tmp_path):
    options = TOY, "--seeds", 2, "--jobs", 2
    bench(TOY, "--seeds", 2, cwd=tmp_path)
    good = contents(tmp_path / RECORD)
    DAMAGE[kind](tmp_path / RECORD)
    messages = bench(*options, cwd=tmp_path)
    assert "toy-cipher+seed2 is up to date" in messages
    assert "toy-cipher is up to date" not in messages
    assert len(contents(tmp_path / RECORD)) == len(good)
    assert bench(*options, cwd=tmp_path).count("is up to date") == 2
    assert read_record(tmp_path / RECORD).metrics.flip_flops == 21


def test_each_clock_that_is_asked_for_gets_a_record(tmp_path):
    bench(TOY, "--clock", 10, "--clock", 100, "--clock", 10, cwd=tmp_path)
    records = [read_record(path) for path in sorted(tmp_path.glob("runs/tiny/synth/*.json"))]
    assert [record.requested_clock_mhz for record in records] == [100, 10]
