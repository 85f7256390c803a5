"""Ascon's sizes, and the cycles that the core takes."""

import pytest

from aebench.catalog.design import load_design
from aebench.simulation import verification
from aebench_designs.cores.ascon.ascon_aead128 import MODEL


def test_model_refuses_other_sizes():
    with pytest.raises(ValueError, match="key must have 16 bytes, not 20"):
        MODEL.encrypt(bytes(20), bytes(16), b"", b"")
    with pytest.raises(ValueError, match="nonce must have 16 bytes, not 12"):
        MODEL.encrypt(bytes(16), bytes(12), b"", b"")
    sealed = MODEL.encrypt(bytes(16), bytes(16), b"", b"")
    assert MODEL.decrypt(bytes(16), bytes(16), b"", sealed[:-1]) is None


@pytest.mark.parametrize(("name", "unroll"), [("ascon-aead128", 1), ("ascon-aead128@unroll2", 2)])
def test_an_operation_takes_its_rounds_and_five_cycles_or_six(name, unroll, steps):
    cycles = verification.Testbench.prepare(steps, load_design(name), 1).check_rtl().cycles
    assert cycles.encrypt_per_block == cycles.decrypt_per_block == 8 / unroll
    assert cycles.ad_per_block == 8 / unroll
    assert len(cycles.operations) == 12
    for operation in cycles.operations:
        calls = operation.message_bytes // 16 + operation.ad_bytes // 16 + (operation.ad_bytes > 0)
        overhead = {"encryption": 5, "decryption": 6}[operation.direction]
        assert operation.cycles == (24 + 8 * calls) / unroll + overhead
