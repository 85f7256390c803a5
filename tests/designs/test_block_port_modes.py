"""TinyJAMBU, GIFT-COFB, Romulus-N and Schwaemm: their cycles, and their other parameters."""

import pytest

from aebench.catalog.design import load_design
from aebench.errors import DesignError
from aebench.rtl.elaboration import elaborate
from aebench.simulation import verification


def with_parameters(name, parameters):
    design = load_design(name)
    rtl = design.rtl.model_copy(update={"parameters": parameters})
    return design.model_copy(update={"rtl": rtl})


def cycles_of(design, steps):
    """Per block of text, which must be the same in both directions, and of AD."""
    cycles = verification.Testbench.prepare(steps, design, 1).check_rtl().cycles
    assert cycles.encrypt_per_block == cycles.decrypt_per_block
    return cycles.encrypt_per_block, cycles.ad_per_block


@pytest.mark.parametrize(
    ("name", "text", "ad"),
    [
        ("tinyjambu-128", 8, 5),
        ("tinyjambu-128@lwc", 8, 5),
        ("gift-cofb", 41, 41),
        ("gift-cofb@lwc", 24, 24),
        ("romulus-n", 41, 21),
        ("romulus-n@lwc", 24, 14),
        ("schwaemm256-128", 36, 36),
        ("schwaemm256-128@lwc", 43, 43),
    ],
)
def test_a_block_takes_the_documented_cycles(name, text, ad, steps):
    assert cycles_of(load_design(name), steps) == (text, ad)


@pytest.mark.parametrize(
    ("name", "parameters", "text", "ad"),
    [("tinyjambu-128", {"Steps": 32}, 32, 20), ("romulus-n", {"Unroll": 4}, 11, 6)],
)
def test_other_unrollings_verify(name, parameters, text, ad, steps):
    assert cycles_of(with_parameters(name, parameters), steps) == (text, ad)


@pytest.mark.parametrize(
    ("name", "parameters", "offer"),
    [
        ("tinyjambu-128", {"Steps": 16}, "Steps = 32, 64 or 128, not 16"),
        ("gift-cofb", {"Unroll": 3}, "Unroll = 1, 2 or 4, not 3"),
    ],
)
def test_a_value_that_is_not_offered_is_refused(name, parameters, offer, steps):
    with pytest.raises(DesignError, match=offer):
        elaborate(steps, with_parameters(name, parameters).rtl)
