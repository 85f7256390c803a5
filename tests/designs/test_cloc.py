"""CLOC's cycle counts against the paper's, and its one data-dependent branch."""

from random import Random

import pytest

from aebench.catalog.design import load_design
from aebench.simulation import verification
from aebench.simulation.operations import Manner, Scene
from aebench_designs.cores.cloc.cloc_aes128 import MODEL
from aebench_designs.modes.cloc.model import Cloc
from aebench_designs.primitives.aes.model import Aes128
from aebench_designs.primitives.present.model import Present80
from support import play

# Table II of Elmohr and others, ISVLSI 2018: 100 blocks of AD and 100 of message.
PAPER_CYCLES = {"cloc-aes128": 3352, "cloc-aes128-n8t8": 3352, "cloc-aes128@two-core": 2252}


@pytest.fixture
def bench(name, steps):
    return verification.Testbench.prepare(steps, load_design(name), 1)


def cycles_of(bench, operations, folder):
    """After a first operation, which loads the key."""
    scene = Scene(title="timed", manner=Manner.SPACED, operations=(operations[0], *operations))
    return [span.cycles for span in play(bench, scene, folder)[1:]]


@pytest.mark.parametrize("name", PAPER_CYCLES)
def test_is_as_fast_as_the_paper_in_both_directions(name, bench, tmp_path):
    message = bench.reference.encryption(Random(1), bytes(16), 1600, 1600)
    encrypting, decrypting = cycles_of(bench, [message, message.inverse()], tmp_path)
    assert max(encrypting, decrypting) <= PAPER_CYCLES[name]

    cycles = bench.check_rtl().cycles
    assert cycles.workloads["paper"].cycles == encrypting
    text, ad = (10, 10) if name.endswith("@two-core") else (20, 11)
    assert cycles.encrypt_per_block == cycles.decrypt_per_block == text
    assert cycles.ad_per_block == ad


@pytest.mark.parametrize("ad_bytes", [1, 16, 17, 48])
@pytest.mark.parametrize("name", ["cloc-aes128", "cloc-aes128@two-core"])
def test_the_top_bit_of_the_ad_selects_h_and_changes_no_timing(name, ad_bytes, bench, tmp_path):
    base = bench.reference.encryption(Random(ad_bytes), bytes(16), ad_bytes, 20)
    pair = [base.model_copy(update={"ad": first + base.ad[1:]}) for first in (b"\x00", b"\x80")]
    pair = [op.model_copy(update={"expected": bench.reference.answer(op)}) for op in pair]
    assert pair[0].expected != pair[1].expected
    without_h, with_h = cycles_of(bench, pair, tmp_path)
    assert without_h == with_h


def test_model_refuses_other_sizes():
    with pytest.raises(ValueError, match="nonce must have 12 bytes, not 8"):
        MODEL.encrypt(bytes(16), bytes(8), b"", b"")
    with pytest.raises(ValueError, match="nonces of 12 or 8 bytes, not 14"):
        Cloc(Aes128(), nonce_bytes=14)
    with pytest.raises(ValueError, match="blocks of 16 bytes, not 8"):
        Cloc(Present80())
    sealed = MODEL.encrypt(bytes(16), bytes(12), b"", b"")
    assert MODEL.decrypt(bytes(16), bytes(12), b"", sealed[:-1]) is None
