"""The padding that Minalpher's decryption must find and check."""

from itertools import count

import pytest

from aebench.catalog.design import load_design
from aebench.simulation import verification
from aebench.simulation.operations import Manner, Operation, Scene
from aebench_designs.common.octets import xor
from aebench_designs.cores.minalpher.minalpher import MODEL
from aebench_designs.primitives.minalpher.model import forward
from support import play

KEY, NONCE = bytes(range(16)), bytes(range(13))


@pytest.fixture(params=["minalpher", "minalpher@pipe2"])
def bench(request, steps):
    return verification.Testbench.prepare(steps, load_design(request.param), 1)


def seal_unpadded(block):
    """One block with a right tag. Only the key's holder can make such a thing of a bad padding."""
    [mask] = MODEL._text_masks(KEY, NONCE, 1)
    ciphertext = xor(forward(xor(block, mask)), mask)
    return ciphertext + MODEL._tag(KEY, b"", [mask], [ciphertext])


def decrypt_all(bench, cases, folder):
    """Model and RTL must both give each expected plaintext, or reject where it is None."""
    operations = []
    for sealed, expected in cases:
        assert MODEL.decrypt(KEY, NONCE, b"", sealed) == expected
        fields = {"key": KEY, "nonce": NONCE, "data": sealed, "expected": expected}
        operations.append(Operation(label=sealed.hex(), decrypt=True, **fields))
    scene = Scene(title="padding", manner=Manner.EAGER, operations=tuple(operations))
    assert len(play(bench, scene, folder)) == len(cases)


def test_text_that_looks_like_padding_is_kept(bench, tmp_path):
    fills = (b"\0" * 33, b"\x80" * 33, b"\x80" + bytes(32), b"\x7f" * 33)
    texts = [fill[:size] for fill in fills for size in range(34)]
    decrypt_all(bench, [(MODEL.encrypt(KEY, NONCE, b"", t), t) for t in texts], tmp_path)


def test_a_wrong_padding_is_rejected_under_a_right_tag(bench, tmp_path):
    cases = [(seal_unpadded(bytes(32)), None)]
    for size in range(32):
        text = b"\x80" * size
        for last in (0x80, 0x01 << size % 7, 0x80 | 0x01 << size % 7):
            sealed = seal_unpadded((text + bytes([last])).ljust(32, b"\0"))
            cases.append((sealed, text if last == 0x80 else None))
    decrypt_all(bench, cases, tmp_path)


def test_a_short_ciphertext_is_rejected_though_padding_would_restore_it(bench, tmp_path):
    texts = (number.to_bytes(2) for number in count())
    text = next(t for t in texts if MODEL.encrypt(KEY, NONCE, b"", t)[31] == 0x80)
    sealed = MODEL.encrypt(KEY, NONCE, b"", text)
    cases = [(sealed[:31] + sealed[32:], None), (sealed[32:], None), (sealed, text)]
    decrypt_all(bench, cases, tmp_path)


def test_model_refuses_other_sizes():
    with pytest.raises(ValueError, match="nonce must have 13 bytes, not 12"):
        MODEL.encrypt(KEY, bytes(12), b"", b"")
    with pytest.raises(ValueError, match="key must have 16 bytes, not 32"):
        MODEL.encrypt(bytes(32), NONCE, b"", b"")
    assert MODEL.decrypt(KEY, NONCE, b"", bytes(15)) is None
