"""The limits of SCREAM's mode."""

import pytest

from aebench_designs import Direction, Lengths
from aebench_designs.cores.scream.scream10 import MODEL
from aebench_designs.modes.tae.model import plan


def test_a_trailing_zero_changes_the_tag_though_not_the_checksum():
    tags = {MODEL.encrypt(bytes(16), bytes(11), b"", bytes(size))[-16:] for size in range(34)}
    assert len(tags) == 34


@pytest.mark.parametrize(("ad", "text"), [(2**36, 0), (0, 2**36)])
def test_plan_refuses_more_blocks_than_the_tweak_counts(ad, text):
    with pytest.raises(ValueError, match=f"up to {2**36 - 1} bytes"):
        plan(Direction.ENCRYPT, Lengths(block=16, nonce=11, ad=ad, text=text, tag=0))


def test_model_refuses_other_sizes():
    with pytest.raises(ValueError, match="nonce must have 11 bytes, not 12"):
        MODEL.encrypt(bytes(16), bytes(12), b"", b"")
    with pytest.raises(ValueError, match="key has 16 bytes, not 32"):
        MODEL.encrypt(bytes(32), bytes(11), b"", b"")
    assert MODEL.decrypt(bytes(16), bytes(11), b"", bytes(15)) is None
