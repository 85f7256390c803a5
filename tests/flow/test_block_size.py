"""`block_bits` decides TAP, so a value that anything contradicts is refused."""

import pytest

from aebench.catalog.design import load_design
from aebench.errors import RequestError
from aebench.simulation.block_size import contradiction
from aebench.simulation.verification import verify
from support import aebench, bench_tiny


def staircase(block_bytes, rounds=10, per_word=1, every_other=0):
    """The cycles of messages of 1 to 100 words."""
    blocks = [-(-4 * words // block_bytes) for words in range(1, 101)]
    return [per_word * w + rounds * n + every_other * (n // 2) for w, n in enumerate(blocks, 1)]


@pytest.mark.parametrize("block_bytes", [8, 16, 18, 20, 24, 32, 126])
@pytest.mark.parametrize("shape", [{}, {"per_word": 0}, {"every_other": 7}])
def test_the_steps_in_the_cycles_tell_the_block(block_bytes, shape):
    cycles = staircase(block_bytes, **shape)
    for stated in (None, 128):
        assert contradiction(8 * block_bytes, cycles, stated) is None
    for bits in (4 * block_bytes, 24 * block_bytes):
        assert "step up every" in contradiction(bits, cycles)
        assert "step up every" in contradiction(bits, cycles, stated=bits)


def test_a_word_that_takes_long_is_a_step():
    assert [contradiction(bits, staircase(4), 128) for bits in (8, 32, 128)] == [
        None,
        None,
        "the measured cycles step up every 32 bits",
    ]


def test_step_bits_allows_a_part_or_a_multiple_of_the_steps():
    assert [contradiction(bits, staircase(16), None, 128) for bits in (64, 256, 96)] == [
        None,
        None,
        "step_bits is 128, neither a part nor a multiple of it",
    ]
    assert "every 128 bits" in contradiction(256, staircase(16), None, 64)
    assert "no steps" in contradiction(256, staircase(16, rounds=0), None, 64)


def test_a_built_in_core_shows_its_block(steps):
    design = load_design("ascon-aead128@lwc")
    misstated = design.model_copy(update={"kat": design.kat.model_copy(update={"block_bits": 64})})
    assert "a block of 64 bits, but the cycles fit 128" in verify(steps, misstated, 1).notes[-1]
    with pytest.raises(RequestError, match="is 64, but the measured cycles step up every 128 bits"):
        verify(steps, design.model_copy(update={"block_bits": 64}), 1)


def with_block(manifest, bits):
    text = manifest.read_text().replace("block_bits = 32\n", "")
    manifest.write_text(f"block_bits = {bits}\n{text}")
    return manifest


def without_statement(manifest):
    pdi = manifest.parent / "kat/pdi.txt"
    pdi.write_text(pdi.read_text().replace("# block_size - 32", ""))
    return manifest


@pytest.mark.parametrize(
    ("name", "bits", "change", "message"),
    [
        ("toy_lwc", 128, lambda manifest: manifest, "the known answers state 32"),
        ("toy_lwc", 8, without_statement, "the core takes 32 bits in each cycle"),
        ("toy_cipher", 64, lambda manifest: manifest, "its ports have 16"),
    ],
)
def test_a_contradicted_block_gets_no_record(name, bits, change, message, toy, tmp_path):
    result = bench_tiny(change(with_block(toy(name), bits)), cwd=tmp_path)
    assert result.returncode == 2
    assert f"block_bits is {bits}, but {message}" in result.stderr
    assert not list(tmp_path.rglob("runs/*/*/*.json"))


def test_a_draft_does_not_guess_the_block(toy, tmp_path):
    manifest = without_statement(toy("toy_lwc"))
    manifest.unlink()
    assert "add `block_bits`" in aebench("new", manifest.parent, cwd=tmp_path).stderr
    assert "block_bits is missing" in aebench("verify", manifest, cwd=tmp_path).stderr
