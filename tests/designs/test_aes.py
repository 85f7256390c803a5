"""The AES model against OpenSSL, and the three S-box circuits on all inputs."""

import random
from pathlib import Path

import pytest
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from aebench_designs.primitives.aes.model import INVERSE_SBOX, SBOX, Aes128
from support import run_bench, sources_of


def test_model_agrees_with_openssl():
    # 200 blocks make 32,000 look-ups each way, which reach every entry of both tables.
    rng = random.Random(1)
    for _ in range(200):
        key, block = rng.randbytes(16), rng.randbytes(16)
        oracle = Cipher(algorithms.AES(key), modes.ECB())
        assert Aes128().encrypt(key, block) == oracle.encryptor().update(block)
        assert Aes128().decrypt(key, block) == oracle.decryptor().update(block)


@pytest.mark.parametrize(
    ("key", "block", "message"),
    [(24, 16, "key has 16 bytes, not 24"), (16, 15, "block has 16 bytes, not 15")],
)
def test_model_refuses_other_sizes(key, block, message):
    for direction in (Aes128().encrypt, Aes128().decrypt):
        with pytest.raises(ValueError, match=message):
            direction(bytes(key), bytes(block))


def test_every_sbox_circuit_on_every_input(tmp_path):
    bench = Path(__file__).with_name("aes_sbox_bench.sv")
    lines = run_bench(tmp_path, bench.stem, [*sources_of("aes-128"), bench]).splitlines()
    assert [line for line in lines if line.startswith("sbox ")] == [
        f"sbox {circuit} {SBOX[x]:02x} {INVERSE_SBOX[x]:02x}"
        for x in range(256)
        for circuit in range(3)
    ]
