"""The OCB3 model against OpenSSL, and the limit of the plan."""

import random

import pytest
from cryptography.hazmat.primitives.ciphers.aead import AESOCB3

from aebench_designs import Direction, Lengths
from aebench_designs.cores.ocb3.ocb3_aes128 import MODEL
from aebench_designs.modes.ocb3.model import Ocb3, plan
from aebench_designs.primitives.present.model import Present80


def check(ad_bytes, text_bytes):
    rng = random.Random(100 * text_bytes + ad_bytes)
    key, nonce, ad, text = (rng.randbytes(size) for size in (16, 12, ad_bytes, text_bytes))
    sealed = AESOCB3(key).encrypt(nonce, text, ad)
    assert MODEL.encrypt(key, nonce, ad, text) == sealed
    assert MODEL.decrypt(key, nonce, ad, sealed) == text
    assert MODEL.decrypt(key, nonce, ad, sealed[:-1] + bytes([sealed[-1] ^ 1])) is None


@pytest.mark.parametrize("text_bytes", [0, 1, 15, 16, 17, 48, 129])
@pytest.mark.parametrize("ad_bytes", [0, 5, 16, 33])
def test_model_agrees_with_openssl(ad_bytes, text_bytes):
    check(ad_bytes, text_bytes)


def test_long_message_agrees_with_openssl():
    """It reaches L_10; the vector files stop at L_5."""
    check(16 * 1025 + 3, 16 * 1025 + 7)


def test_every_shift_of_the_stretch_agrees_with_openssl():
    key, head = bytes(range(16)), bytes(range(11))
    for last in range(128, 192):
        nonce = head + bytes([last])
        assert MODEL.encrypt(key, nonce, b"", b"") == AESOCB3(key).encrypt(nonce, b"", b"")


@pytest.mark.parametrize(("ad", "text", "name"), [(2**34, 0, "AD"), (0, 2**34, "text")])
def test_plan_refuses_more_blocks_than_the_core_counts(ad, text, name):
    with pytest.raises(ValueError, match=f"up to {2**34 - 1} bytes of {name}"):
        plan(Direction.ENCRYPT, Lengths(block=16, nonce=12, ad=ad, text=text, tag=0))


def test_model_refuses_other_sizes():
    with pytest.raises(ValueError, match="nonce must have 12 bytes, not 15"):
        MODEL.encrypt(bytes(16), bytes(15), b"", b"")
    with pytest.raises(ValueError, match="blocks of 16 bytes, not 8"):
        Ocb3(Present80())
    assert MODEL.decrypt(bytes(16), bytes(12), b"", bytes(15)) is None
