"""SpongeWrap's framing and plan."""

from dataclasses import dataclass, field, replace

import pytest

from aebench_designs import Direction, Field, Kind, Lengths
from aebench_designs.cores.permutation.spongewrap_keccak200 import MODEL
from aebench_designs.cores.permutation.spongewrap_spongent176 import SANCUS
from aebench_designs.modes.spongewrap.model import SpongeWrap, plan
from support import VECTORS, read_records


def sancus_records():
    for record in read_records(VECTORS / "designs/spongewrap-spongent176@sancus.txt"):
        yield (bytes.fromhex(record[name]) for name in ("Key", "AD", "PT", "CT"))


def test_framing_is_that_of_sancus():
    for key, ad, plaintext, sealed in sancus_records():
        assert SANCUS.encrypt(key, b"", ad, plaintext) == sealed
        assert SANCUS.decrypt(key, b"", ad, sealed) == plaintext


def test_nonce_is_the_front_of_the_header_of_sancus():
    model = replace(SANCUS, nonce_bytes=2)
    checked = 0
    for key, header, plaintext, sealed in sancus_records():
        if len(header) >= 2:
            assert model.encrypt(key, header[:2], header[2:], plaintext) == sealed
            checked += 1
    assert checked


@dataclass
class Recorder:
    """A stand-in that zeroes the state, so that each call shows what was absorbed."""

    state_bits = 200
    calls: list = field(default_factory=list)

    def permute(self, state):
        self.calls.append(state.to_bytes(5, "little").hex())
        return 0


def test_every_call_is_framed_and_padded():
    recorder = Recorder()
    model = SpongeWrap(recorder, block_bytes=4, key_bytes=8)
    model.encrypt(b"\x11" * 8, b"\x22" * 8, b"\x33", b"\x44" * 7)
    assert recorder.calls == [
        *("1111111103", "1111111102"),
        *("2222222202", "2222222202", "3303000000"),
        *("4444444403", "4444440200"),
        "0100000000",
    ]


def test_input_shorter_than_a_tag_is_rejected():
    key, nonce = bytes(12), bytes(8)
    sealed = MODEL.encrypt(key, nonce, b"", b"")
    assert MODEL.decrypt(key, nonce, b"", sealed) == b""
    for size in range(len(sealed)):
        assert MODEL.decrypt(key, nonce, b"", sealed[:size]) is None


@pytest.mark.parametrize(
    ("key", "nonce", "cause"), [(16, 8, "key must have 12"), (12, 7, "nonce must have 8")]
)
def test_wrong_sizes_are_named(key, nonce, cause):
    with pytest.raises(ValueError, match=cause):
        MODEL.encrypt(bytes(key), bytes(nonce), b"", b"")


@pytest.mark.parametrize(
    ("nonce", "ad", "header"),
    [
        (8, 0, [(Field.NONCE, 4), (Field.NONCE, 4)]),
        (4, 5, [(Field.NONCE, 4), (Field.AD, 4), (Field.AD, 1)]),
        (0, 3, [(Field.AD, 3)]),
        (0, 0, [(Field.AD, 0)]),
    ],
)
def test_plan_joins_nonce_and_ad(nonce, ad, header):
    *beats, text = plan(Direction.ENCRYPT, Lengths(4, nonce, ad, text=0, tag=8)).beats
    assert [(beat.field, beat.count) for beat in beats] == header
    assert {beat.kind for beat in beats} == {Kind.AD}
    assert [beat for beat in beats if beat.last] == beats[-1:]
    assert (text.kind, text.count, text.last) == (Kind.TEXT, 0, True)


def test_plan_refuses_a_nonce_that_would_misalign_the_ad():
    with pytest.raises(ValueError, match="6 bytes is no whole number of 4-byte blocks"):
        plan(Direction.ENCRYPT, Lengths(block=4, nonce=6, ad=1, text=0, tag=8))
