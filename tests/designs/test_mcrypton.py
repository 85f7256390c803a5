"""The reading of mCrypton that the model follows, and its sizes."""

import pytest

from aebench_designs.primitives.mcrypton.model import MCrypton96


def test_model_follows_the_reading_with_only_s0_in_the_key_schedule():
    # From huljar/mcrypton-vhdl. With S0 to S3 there, kmarquet/bloc gives 8c8ff57066184fad.
    assert MCrypton96().encrypt(bytes(12), bytes(8)).hex() == "da0b414763b4ca07"


@pytest.mark.parametrize(
    ("key", "block", "message"),
    [(24, 8, "key has 12 bytes, not 24"), (12, 7, "block has 8 bytes, not 7")],
)
def test_model_refuses_other_sizes(key, block, message):
    for direction in (MCrypton96().encrypt, MCrypton96().decrypt):
        with pytest.raises(ValueError, match=message):
            direction(bytes(key), bytes(block))
