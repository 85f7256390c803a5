"""POET's split tag and its cycles. The designers' vectors are in test_every_design.py."""

import pytest

from aebench.catalog.design import load_design
from aebench.simulation import verification
from aebench.simulation.operations import Manner, Operation, Scene
from aebench_designs.cores.poet.poet_aes4 import MODEL
from aebench_designs.modes.poet.model import Chains
from support import play

KEY, NONCE, TEXT = bytes(range(16)), bytes(range(16, 32)), bytes(range(32, 80))


@pytest.fixture
def bench(steps):
    return verification.Testbench.prepare(steps, load_design("poet-aes4"), 1)


def sealed_with_error(size, error):
    """One block of text, sealed with `error` added to the 16 bytes that decryption checks.

    A changed ciphertext spoils both parts of the tag, so only the key's holder can show that each
    byte is checked by itself.
    """
    chains = Chains(MODEL, KEY, NONCE, b"")
    borrowed = bytes(a ^ b for a, b in zip(chains.tau[: 16 - size], error, strict=False))
    first = chains.encrypt(TEXT[:size] + borrowed, chains.length_mask(size))
    return first + bytes(a ^ b for a, b in zip(chains.final(), error[16 - size :], strict=False))


def test_each_byte_of_the_tag_is_checked_wherever_it_is_split(bench, tmp_path):
    operations = []
    for size in range(17):
        for place in range(17):  # The last has no error.
            sealed = sealed_with_error(size, (bytes(place) + b"\x10" + bytes(16))[:16])
            expected = TEXT[:size] if place == 16 else None
            assert MODEL.decrypt(KEY, NONCE, b"", sealed) == expected
            label = f"{size} bytes with an error at {place}"
            operations.append(
                Operation(
                    label=label, key=KEY, nonce=NONCE, decrypt=True, data=sealed, expected=expected
                )
            )
    scene = Scene(title="split tags", manner=Manner.EAGER, operations=tuple(operations))
    assert len(play(bench, scene, tmp_path)) == 17 * 17


def test_the_hash_costs_no_cycles(bench):
    cycles = bench.check_rtl().cycles
    assert cycles.encrypt_per_block == cycles.decrypt_per_block == cycles.ad_per_block == 10
    assert cycles.workloads["sustained"].cycles <= 104_000


def test_a_repeated_nonce_shows_shared_leading_blocks_only():
    changed = TEXT[:16] + b"\xff" + TEXT[17:]
    one, other = (MODEL.encrypt(KEY, NONCE, b"", text) for text in (TEXT, changed))
    same = [one[start : start + 16] == other[start : start + 16] for start in range(0, 64, 16)]
    assert same == [True, False, False, False]


def test_model_refuses_other_sizes():
    with pytest.raises(ValueError, match="nonce must have 16 bytes, not 12"):
        MODEL.encrypt(KEY, bytes(12), b"", b"")
    assert MODEL.decrypt(KEY, NONCE, b"", bytes(15)) is None
