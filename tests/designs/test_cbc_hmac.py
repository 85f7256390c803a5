"""CBC-HMAC: the models against outside code, and the cores on ciphertexts that only a key holder
can make, whose tags are right and whose padding or length is wrong."""

import hashlib
import hmac
import random

import pytest
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from cryptography.hazmat.primitives.padding import PKCS7

from aebench.catalog.design import load_design
from aebench.simulation import verification
from aebench.simulation.operations import Manner, Operation, Scene
from aebench_designs.common.octets import blocks, xor
from aebench_designs.cores.encrypt_then_mac.cbc_hmac_aes128_sha256 import MODEL as STANDARD
from aebench_designs.cores.encrypt_then_mac.cbc_hmac_present80_keccak200 import MODEL as LIGHT
from aebench_designs.modes.cbc_hmac import model
from aebench_designs.primitives.keccak.model import KeccakF200
from aebench_designs.primitives.present.model import Present80
from aebench_designs.primitives.sha256.model import Sha256
from support import play


def test_sha256_agrees_with_hashlib():
    data = random.Random(256).randbytes(200)
    for size in range(len(data)):
        assert Sha256().digest(data[:size]) == hashlib.sha256(data[:size]).digest()


def seal_standard(key, nonce, ad, padded, extra=b""):
    """RFC 7518 from OpenSSL's parts. `extra` is appended to the ciphertext before the MAC."""
    ciphertext = (
        Cipher(algorithms.AES(key[16:]), modes.CBC(nonce)).encryptor().update(padded) + extra
    )
    message = ad + nonce + ciphertext + (8 * len(ad)).to_bytes(8)
    return ciphertext + hmac.digest(key[:16], message, "sha256")[:16]


def sponge(message):
    """FIPS 202's sponge on a string of bits, with a rate of 64."""
    bits = "".join(f"{byte:08b}"[::-1] for byte in message)
    bits += "1" + "0" * (-(len(bits) + 2) % 64) + "1"
    state = 0
    for start in range(0, len(bits), 64):
        state = KeccakF200().permute(state ^ int(bits[start : start + 64][::-1], 2))
    return state.to_bytes(25, "little")[:8]


def seal_light(key, nonce, ad, padded, extra=b""):
    """The definition in docs/designs/cbc-hmac.md, from the two primitives alone."""
    chain = nonce
    for block in blocks(padded, 8):
        chain += Present80().encrypt(key[10:], xor(block, chain[-8:]))
    message = ad + bytes(-len(ad) % 8) + chain + extra + (8 * len(ad)).to_bytes(8)
    for pad in (0x36, 0x5C):
        message = sponge(bytes(byte ^ pad for byte in key[:10] + bytes(6)) + message)
    return chain[8:] + extra + message


DESIGNS = {
    "cbc-hmac-aes128-sha256": (STANDARD, seal_standard),
    "cbc-hmac-present80-keccak200": (LIGHT, seal_light),
}


@pytest.mark.parametrize("text_bytes", [0, 1, 7, 8, 15, 16, 17, 100])
@pytest.mark.parametrize("ad_bytes", [0, 5, 16, 23, 24, 67])
@pytest.mark.parametrize("name", DESIGNS)
def test_model_agrees_with_a_second_statement(name, ad_bytes, text_bytes):
    aead, seal = DESIGNS[name]
    rng = random.Random(1000 * text_bytes + ad_bytes)
    key, nonce = rng.randbytes(aead.key_bytes), rng.randbytes(aead.nonce_bytes)
    ad, text = rng.randbytes(ad_bytes), rng.randbytes(text_bytes)
    padder = PKCS7(8 * aead.cipher.block_bytes).padder()
    sealed = seal(key, nonce, ad, padder.update(text) + padder.finalize())
    assert aead.encrypt(key, nonce, ad, text) == sealed
    assert aead.decrypt(key, nonce, ad, sealed) == text
    assert aead.decrypt(key, nonce, ad + b"\0", sealed) is None
    assert aead.decrypt(key, nonce, ad, sealed[:-1] + bytes([sealed[-1] ^ 1])) is None


def padding_cases(size, rng):
    """Padded plaintext, bytes appended to its ciphertext, and the message or None."""
    for count in range(1, size + 1):
        text = rng.randbytes(size - count + size * (count % 2))
        padded = text + bytes([count] * count)
        yield padded, b"", text
        for back in range(2, count + 1):
            damaged = bytearray(padded)
            damaged[-back] ^= 1 << rng.randrange(8)
            yield bytes(damaged), b"", None
    for count in (0, *range(size + 1, 256)):
        yield bytes([count] * 2 * size), b"", None
    yield b"", b"", None
    for extra in range(1, size):
        yield bytes([size] * size), rng.randbytes(extra), None


def padding_operations(name):
    aead, seal = DESIGNS[name]
    rng = random.Random(7)
    key = rng.randbytes(aead.key_bytes)
    for padded, extra, text in padding_cases(aead.cipher.block_bytes, rng):
        nonce, ad = rng.randbytes(aead.nonce_bytes), rng.randbytes(rng.randrange(4))
        yield Operation(
            label=f"the padded text {padded.hex()} and {len(extra)} stray bytes",
            key=key,
            decrypt=True,
            nonce=nonce,
            ad=ad,
            data=seal(key, nonce, ad, padded, extra),
            expected=text,
        )
    # A short last block that would decrypt well if the core filled it and took it for a whole one.
    size = aead.cipher.block_bytes
    short = rng.randbytes(size - 1)
    whole = short + b"\x01"
    nonce = xor(aead.cipher.decrypt(key[len(key) // 2 :], whole), bytes([size] * size))
    sealed = seal(key, nonce, b"", bytes([size] * size))
    for data, text in ((short + sealed[size:], None), (sealed, b"")):
        label = f"a ciphertext of {len(data) - size} bytes"
        yield Operation(label=label, key=key, decrypt=True, nonce=nonce, data=data, expected=text)


@pytest.mark.parametrize("name", DESIGNS)
def test_model_checks_padding_and_length(name):
    for op in padding_operations(name):
        assert DESIGNS[name][0].decrypt(op.key, op.nonce, op.ad, op.data) == op.expected, op.label


@pytest.mark.parametrize("name", DESIGNS)
def test_core_checks_padding_and_length(name, steps, tmp_path):
    scene = Scene(title="padding", manner=Manner.STALLING, operations=(*padding_operations(name),))
    bench = verification.Testbench.prepare(steps, load_design(name), 1)
    assert len(play(bench, scene, tmp_path)) == len(scene.operations)


def test_models_refuse_other_sizes():
    with pytest.raises(ValueError, match="key must have 32 bytes, not 16"):
        STANDARD.encrypt(bytes(16), bytes(16), b"", b"")
    with pytest.raises(ValueError, match="nonce must have 8 bytes, not 16"):
        LIGHT.decrypt(bytes(20), bytes(16), b"", bytes(16))
    with pytest.raises(ValueError, match="at most 16 bytes, not 17"):
        model.hmac(LIGHT.hash, bytes(17), b"")
    with pytest.raises(ValueError, match="9 bytes are not whole words"):
        LIGHT.hash.digest(bytes(9))
    assert STANDARD.decrypt(bytes(32), bytes(16), b"", bytes(15)) is None
