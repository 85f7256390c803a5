"""APE's cycles, and forgeries that no random change makes."""

from functools import reduce
from itertools import count
from random import Random

import pytest

from aebench.catalog.design import load_design
from aebench.simulation import verification
from aebench.simulation.operations import Manner, Operation, Scene
from aebench_designs.common.octets import blocks, xor
from aebench_designs.cores.primates.primates_ape120 import MODEL
from support import play

P1 = MODEL.permutation
KEY, NONCE = bytes(range(30)), bytes(range(100, 115))


@pytest.fixture
def bench(steps):
    return verification.Testbench.prepare(steps, load_design("primates-ape120"), 1)


def absorb(state, block):
    return P1.permute(xor(state, block + bytes(35)))


def seal_raw(*padded):
    """What encryption gives for blocks that are already padded, rightly or not."""
    state = xor(reduce(absorb, blocks(NONCE, 5), bytes(5) + KEY), (1).to_bytes(35))
    ciphertext = b""
    for block in padded:
        state = absorb(state, bytes.fromhex(block))
        ciphertext += state[:5]
    return ciphertext + xor(KEY, state[5:])


def check_rtl(bench, sealed, plaintext, folder):
    """A plaintext of None stands for a rejection. Unused bytes of a beat are zero."""
    operation = Operation(
        label="the message", key=KEY, nonce=NONCE, decrypt=True, data=sealed, expected=plaintext
    )
    scene = Scene(title="crafted", manner=Manner.QUIET, operations=(operation,))
    assert len(play(bench, scene, folder)) == 1


@pytest.mark.parametrize(
    ("padded", "plaintext"),
    [
        (["00 80"], "00"),
        (["80 80"], "80"),
        (["41 80 00 00 80"], "41 80 00 00"),
        (["41 80 00 00 00 80"], "41 80 00 00 00"),
        (["00 00 00 00 00 80"], "00 00 00 00 00"),
        (["41 80 00 00 00", "42 43 44 45 46 80"], "41 80 00 00 00 42 43 44 45 46"),
        (["80"], None),  # The empty text has no block of ciphertext.
        (["00"], None),
        (["41 42 43 44 45"], None),
        (["41 81"], None),
        (["41 80 00 00 01"], None),
        (["41 42 43 44 45 c0"], None),
        (["41 80 00 00 00 40"], None),
        (["41 42 43 44 45 80", "42 43 44 45 46 80"], None),  # Only the last block is padded.
        (["41 42 43 44 45", "42 43 44 45 46"], None),
    ],
)
def test_padding_decides_length_and_verdict(padded, plaintext, bench, tmp_path):
    sealed, expected = seal_raw(*padded), plaintext and bytes.fromhex(plaintext)
    assert MODEL.decrypt(KEY, NONCE, b"", sealed) == expected
    check_rtl(bench, sealed, expected, tmp_path)


def test_a_single_block_may_not_lose_a_trailing_zero(bench, tmp_path):
    sealed = next(s for i in count() if (s := seal_raw(f"{i:04x} 80"))[4] == 0)
    assert MODEL.decrypt(KEY, NONCE, b"", sealed) is not None
    cut = sealed[:4] + sealed[5:]
    assert MODEL.decrypt(KEY, NONCE, b"", cut) is None
    check_rtl(bench, cut, None, tmp_path)


def test_the_way_back_must_end_at_the_nonces_first_block(bench, tmp_path, monkeypatch):
    """That block meets only the rate, so a check of the capacity alone would miss it."""
    encode = bench.driver.encode

    def with_last_beat_changed(*arguments):
        *beats, last = encode(*arguments)
        assert last["in_data_i"].to_bytes(5) == NONCE[:5]
        return [*beats, {**last, "in_data_i": last["in_data_i"] ^ 1}]

    monkeypatch.setattr(bench.driver, "encode", with_last_beat_changed)
    check_rtl(bench, MODEL.encrypt(KEY, NONCE, b"", b"two blocks"), None, tmp_path)


def test_cycles_per_block(bench):
    cycles = bench.check_rtl().cycles
    assert (cycles.encrypt_per_block, cycles.decrypt_per_block, cycles.ad_per_block) == (12, 13, 12)


def test_decryption_passes_over_the_ad_twice(bench, tmp_path):
    few, many = (bench.reference.encryption(Random(1), KEY, 5 * n, 7).inverse() for n in (2, 12))
    scene = Scene(title="timed", manner=Manner.SPACED, operations=(few, few, many))
    _, short, long = play(bench, scene, tmp_path)
    assert long.cycles - short.cycles == 10 * 25


def test_model_refuses_other_sizes():
    with pytest.raises(ValueError, match="key must have 30 bytes, not 16"):
        MODEL.encrypt(bytes(16), NONCE, b"", b"")
    with pytest.raises(ValueError, match="nonce must have 15 bytes, not 16"):
        MODEL.encrypt(KEY, bytes(16), b"", b"")
    assert MODEL.decrypt(KEY, NONCE, b"", MODEL.encrypt(KEY, NONCE, b"", b"")[:-1]) is None
