"""The CCM model against OpenSSL, and the limits that it shares with the plan."""

import random

import pytest
from cryptography.hazmat.primitives.ciphers.aead import AESCCM

from aebench_designs import Direction, Field, Lengths
from aebench_designs.cores.ccm.ccm_aes128 import MODEL
from aebench_designs.modes.ccm.model import Ccm, plan
from aebench_designs.primitives.present.model import Present80


def lengths(ad, text):
    return Lengths(block=16, nonce=12, ad=ad, text=text, tag=0)


def check(ad_bytes, text_bytes):
    rng = random.Random(100 * text_bytes + ad_bytes)
    key, nonce, ad, text = (rng.randbytes(size) for size in (16, 12, ad_bytes, text_bytes))
    sealed = AESCCM(key).encrypt(nonce, text, ad)
    assert MODEL.encrypt(key, nonce, ad, text) == sealed
    assert MODEL.decrypt(key, nonce, ad, sealed) == text
    assert MODEL.decrypt(key, nonce, ad, sealed[:-1] + bytes([sealed[-1] ^ 1])) is None


# 4,100 bytes carry the counter out of its low byte, which no vector file does.
@pytest.mark.parametrize("text_bytes", [0, 1, 15, 16, 17, 48, 4100])
@pytest.mark.parametrize("ad_bytes", [0, 5, 14, 15, 30, 33])
def test_model_agrees_with_openssl(ad_bytes, text_bytes):
    check(ad_bytes, text_bytes)


def test_longest_ad_agrees_with_openssl():
    check(0xFEFF, 3)


@pytest.mark.parametrize(
    ("ad_bytes", "text_bytes", "message"),
    [(0xFF00, 0, "65279 bytes of AD, not 65280"), (0, 2**24, "16777215 bytes of text, not")],
)
def test_model_and_plan_refuse_what_is_too_long(ad_bytes, text_bytes, message):
    with pytest.raises(ValueError, match=message):
        MODEL.encrypt(bytes(16), bytes(12), bytes(ad_bytes), bytes(text_bytes))
    with pytest.raises(ValueError, match=message):
        MODEL.decrypt(bytes(16), bytes(12), bytes(ad_bytes), bytes(text_bytes + 16))
    with pytest.raises(ValueError, match=message):
        plan(Direction.ENCRYPT, lengths(ad_bytes, text_bytes))


def test_plan_aligns_ad_behind_its_length():
    beats = plan(Direction.ENCRYPT, lengths(33, 0)).beats
    assert [(beat.field, beat.start, beat.count) for beat in beats[2:]] == [
        (Field.LENGTHS, 6, 2),
        (Field.AD, 0, 14),
        (Field.AD, 14, 16),
        (Field.AD, 30, 3),
    ]


def test_model_refuses_other_sizes():
    with pytest.raises(ValueError, match="nonce must have 12 bytes, not 13"):
        MODEL.encrypt(bytes(16), bytes(13), b"", b"")
    with pytest.raises(ValueError, match="blocks of 16 bytes, not 8"):
        Ccm(Present80())
    assert MODEL.decrypt(bytes(16), bytes(12), b"", bytes(15)) is None
