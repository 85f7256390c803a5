"""The PRESENT model against outside answers."""

import pytest

from aebench_designs.primitives.present.model import Present80
from support import shared_records


def test_model_gives_the_outside_answers_in_both_directions():
    for record in shared_records("primitives/present-80"):
        key, plain, cipher = (bytes.fromhex(record[field]) for field in ("Key", "In", "Out"))
        assert Present80().encrypt(key, plain) == cipher
        assert Present80().decrypt(key, cipher) == plain


@pytest.mark.parametrize(
    ("key", "block", "message"),
    [(20, 8, "key has 10 bytes, not 20"), (10, 7, "block has 8 bytes, not 7")],
)
def test_model_refuses_other_sizes(key, block, message):
    for direction in (Present80().encrypt, Present80().decrypt):
        with pytest.raises(ValueError, match=message):
            direction(bytes(key), bytes(block))
