"""The OTR model against the designer's code, and the order of the core's blocks."""

import pytest

from aebench_designs import Direction, Field, Lengths
from aebench_designs.cores.otr.otr_aes128 import MODEL
from aebench_designs.modes.otr.model import Otr
from aebench_designs.modes.otr.plan import one_pair, two_pairs
from aebench_designs.primitives.present.model import Present80
from support import VECTORS, read_records


def test_model_gives_the_designers_answers_and_rejects_a_changed_bit():
    for record in read_records(VECTORS / "designs/otr-aes128.txt"):
        key, nonce, ad, text, sealed = (
            bytes.fromhex(record[name]) for name in ("Key", "Nonce", "AD", "PT", "CT")
        )
        assert MODEL.encrypt(key, nonce, ad, text) == sealed
        assert MODEL.decrypt(key, nonce, ad, sealed) == text
        assert MODEL.decrypt(key, nonce, ad, bytes([sealed[0] ^ 1]) + sealed[1:]) is None


def text_beats(planner, direction, size):
    plan = planner(direction, Lengths(block=16, nonce=12, ad=0, text=size, tag=16))
    return [beat for beat in plan.beats if beat.field is Field.TEXT]


@pytest.mark.parametrize("direction", Direction)
@pytest.mark.parametrize("planner", [one_pair, two_pairs])
def test_the_host_sends_each_byte_once(planner, direction):
    for size in range(162):
        beats = text_beats(planner, direction, size)
        sent = [at for beat in beats for at in range(beat.start, beat.start + beat.count)]
        assert sorted(sent) == list(range(size))


@pytest.mark.parametrize(
    ("planner", "direction", "size", "order"),
    [
        (one_pair, Direction.ENCRYPT, 60, [1, 2, 3, 4]),
        (one_pair, Direction.DECRYPT, 64, [1, 2, 4, 3]),
        (one_pair, Direction.ENCRYPT, 48, [1, 2, None, 3]),
        (two_pairs, Direction.ENCRYPT, 96, [1, 3, 2, 4, 5, 6]),
        (two_pairs, Direction.DECRYPT, 33, [1, None, 2, 3]),
    ],
)
def test_the_order_of_the_blocks(planner, direction, size, order):
    beats = text_beats(planner, direction, size)
    assert [beat.start // 16 + 1 if beat.count else None for beat in beats] == order


def test_model_refuses_other_sizes():
    with pytest.raises(ValueError, match="nonce must have 12 bytes, not 15"):
        MODEL.encrypt(bytes(16), bytes(15), b"", b"")
    with pytest.raises(ValueError, match="blocks of 16 bytes, not 8"):
        Otr(Present80())
    assert MODEL.decrypt(bytes(16), bytes(12), b"", bytes(15)) is None
