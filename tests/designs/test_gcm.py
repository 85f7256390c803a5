"""The GCM model against OpenSSL and, for 64-bit blocks, against plain polynomial arithmetic."""

import random

import pytest
from Crypto.Cipher import Blowfish
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from aebench_designs.cores.gcm.gcm_aes128 import MODEL
from aebench_designs.modes.gcm.model import Gcm


class Cipher64:
    """A 64-bit cipher that is none of ours."""

    key_bytes = 16
    block_bytes = 8

    def encrypt(self, key, block):
        return Blowfish.new(key, Blowfish.MODE_ECB).encrypt(block)


# 4,100 bytes carry the counter out of its low byte, which no vector file does.
@pytest.mark.parametrize("text_bytes", [0, 1, 15, 16, 17, 48, 4100])
@pytest.mark.parametrize("ad_bytes", [0, 5, 16, 33])
def test_model_agrees_with_openssl(ad_bytes, text_bytes):
    rng = random.Random(100 * text_bytes + ad_bytes)
    key, nonce, ad, text = (rng.randbytes(size) for size in (16, 12, ad_bytes, text_bytes))
    sealed = AESGCM(key).encrypt(nonce, text, ad)
    assert MODEL.encrypt(key, nonce, ad, text) == sealed
    assert MODEL.decrypt(key, nonce, ad, sealed) == text
    assert MODEL.decrypt(key, nonce, ad + b"\0", sealed) is None
    assert MODEL.decrypt(key, nonce, ad, sealed[:-1] + bytes([sealed[-1] ^ 1])) is None


def reflect(value):
    return int(f"{value:064b}"[::-1], 2)


def multiply64(a, b):
    """Long multiplication, then long division by x^64 + x^4 + x^3 + x + 1."""
    a, b, product = reflect(a), reflect(b), 0
    for power in range(64):
        product ^= (a << power) * (b >> power & 1)
    while product >> 64:
        product ^= (2**64 + 2**4 + 2**3 + 2 + 1) << product.bit_length() - 65
    return reflect(product)


def test_64_bit_blocks_follow_the_definition():
    rng = random.Random(64)
    key, nonce, ad, text = (rng.randbytes(size) for size in (16, 4, 3, 13))
    masks = [Cipher64().encrypt(key, nonce + bytes([0, 0, 0, count])) for count in (1, 2, 3)]
    ciphertext = bytes(a ^ b for a, b in zip(text, masks[1] + masks[2][:5], strict=True))
    subkey, digest = int.from_bytes(Cipher64().encrypt(key, bytes(8))), 0
    for block in (ad + bytes(5), ciphertext[:8], ciphertext[8:] + bytes(3), [24], [104]):
        digest = multiply64(digest ^ int.from_bytes(block), subkey)
    tag = (digest ^ int.from_bytes(masks[0])).to_bytes(8)
    assert Gcm(Cipher64()).encrypt(key, nonce, ad, text) == ciphertext + tag


def test_64_bit_nonces_share_no_key_stream():
    """With the nonce in the bits that count, as the submission has it, these would overlap."""
    streams = [
        Gcm(Cipher64()).encrypt(bytes(16), nonce.to_bytes(4), b"", bytes(32)) for nonce in range(3)
    ]
    assert len({stream[i : i + 8] for stream in streams for i in range(0, 32, 8)}) == 12


def test_model_refuses_other_sizes():
    with pytest.raises(ValueError, match="nonce must have 12 bytes, not 16"):
        MODEL.encrypt(bytes(16), bytes(16), b"", b"")
    odd = Cipher64()
    odd.block_bytes = 12
    with pytest.raises(ValueError, match="blocks of 16 or 8 bytes, not 12"):
        Gcm(odd)
    assert MODEL.decrypt(bytes(16), bytes(12), b"", bytes(15)) is None
