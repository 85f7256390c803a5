"""The PRESENT model's sizes."""

import pytest

from aebench_designs.primitives.present.model import Present80


@pytest.mark.parametrize(
    ("key", "block", "message"),
    [(20, 8, "key has 10 bytes, not 20"), (10, 7, "block has 8 bytes, not 7")],
)
def test_model_refuses_other_sizes(key, block, message):
    for direction in (Present80().encrypt, Present80().decrypt):
        with pytest.raises(ValueError, match=message):
            direction(bytes(key), bytes(block))
