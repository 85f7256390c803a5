"""The EAX model against PyCryptodome, with blocks of 128 and 64 bits, and the RTL's counter."""

import random
from pathlib import Path

import pytest
from Crypto.Cipher import AES, Blowfish

from aebench_designs.cores.eax.eax_aes128 import MODEL
from aebench_designs.modes.eax.model import Eax
from support import ROOT, run_bench


class Cipher64:
    """A 64-bit cipher over which PyCryptodome offers EAX."""

    key_bytes = 16
    block_bytes = 8

    def __init__(self, key):
        self.keyed = Blowfish.new(key, Blowfish.MODE_ECB)

    def encrypt(self, _key, block):
        return self.keyed.encrypt(block)


@pytest.mark.parametrize("text_bytes", [0, 1, 8, 15, 16, 17, 48, 4100])
@pytest.mark.parametrize("ad_bytes", [0, 5, 16, 33])
@pytest.mark.parametrize("cipher", [AES, Blowfish], ids=["128", "64"])
def test_model_agrees_with_pycryptodome(cipher, ad_bytes, text_bytes):
    rng = random.Random(100 * text_bytes + ad_bytes)
    key = rng.randbytes(16)
    model = MODEL if cipher is AES else Eax(Cipher64(key))
    nonce, ad, text = (rng.randbytes(size) for size in (model.nonce_bytes, ad_bytes, text_bytes))
    oracle = cipher.new(key, cipher.MODE_EAX, nonce=nonce).update(ad)
    sealed = b"".join(oracle.encrypt_and_digest(text))
    assert model.encrypt(key, nonce, ad, text) == sealed
    assert model.decrypt(key, nonce, ad, sealed) == text
    assert model.decrypt(key, nonce, ad + b"\0", sealed) is None
    assert model.decrypt(key, nonce, ad, sealed[:-1] + bytes([sealed[-1] ^ 1])) is None


def test_model_refuses_other_sizes():
    with pytest.raises(ValueError, match="nonce must have 12 bytes, not 16"):
        MODEL.encrypt(bytes(16), bytes(16), b"", b"")
    odd = Cipher64(bytes(16))
    odd.block_bytes = 12
    with pytest.raises(ValueError, match="blocks of 16 or 8 bytes, not 12"):
        Eax(odd)
    assert MODEL.decrypt(bytes(16), bytes(12), b"", bytes(15)) is None


def test_counter_carries_through_all_128_bits(tmp_path):
    """The vectors carry past bit 15 only: a longer carry takes a search for the nonce."""
    counter = ROOT / "designs/aebench_designs/modes/counter/block_counter.sv"
    bench = Path(__file__).with_name("block_counter_bench.sv")
    assert "645 sums checked" in run_bench(tmp_path, "block_counter_bench", [counter, bench])
