"""GCM-SIV against OpenSSL, and what the second message gains."""

import random
from itertools import pairwise

import pytest
from cryptography.hazmat.primitives.ciphers.aead import AESGCMSIV

from aebench.catalog.design import load_design
from aebench.simulation import verification
from aebench.simulation.operations import Manner, Operation, Scene
from aebench_designs import Direction, Lengths
from aebench_designs.cores.gcm_siv.gcm_siv_aes128 import MODEL
from aebench_designs.modes.gcm_siv.model import GcmSiv, serial_plan
from aebench_designs.primitives.present.model import Present80
from support import play

KEY = bytes(range(16))


def by_openssl(rng, ad_bytes, text_bytes):
    nonce, ad, text = (rng.randbytes(size) for size in (12, ad_bytes, text_bytes))
    sealed = AESGCMSIV(KEY).encrypt(nonce, text, ad)
    label = f"{ad_bytes} bytes of AD, {text_bytes} of text"
    return Operation(label=label, key=KEY, nonce=nonce, ad=ad, data=text, expected=sealed)


def prepare(steps, variant=""):
    return verification.Testbench.prepare(steps, load_design(f"gcm-siv-aes128{variant}"), 1)


@pytest.mark.parametrize("text_bytes", [0, 1, 15, 16, 17, 48, 4100])
@pytest.mark.parametrize("ad_bytes", [0, 5, 16, 33])
def test_model_agrees_with_openssl(ad_bytes, text_bytes):
    op = by_openssl(random.Random(100 * text_bytes + ad_bytes), ad_bytes, text_bytes)
    sealed = op.expected
    assert MODEL.encrypt(KEY, op.nonce, op.ad, op.data) == sealed
    assert MODEL.decrypt(KEY, op.nonce, op.ad, sealed) == op.data
    # The counter ignores this bit of the tag, so only the comparison can notice it.
    assert MODEL.decrypt(KEY, op.nonce, op.ad, sealed[:-1] + bytes([sealed[-1] ^ 0x80])) is None


def test_two_messages_nearly_double_the_sustained_throughput(steps):
    serial, overlapped = (prepare(steps, v).check_rtl().cycles for v in ("", "@two-message"))
    for cycles in (serial, overlapped):
        per_block = cycles.encrypt_per_block, cycles.decrypt_per_block, cycles.ad_per_block
        assert (per_block, cycles.passes) == ((20, 10, 10), 2)
    assert serial.workloads["sustained"].cycles <= 198_400
    assert overlapped.workloads["sustained"].cycles <= 105_150


@pytest.mark.parametrize("manner", [Manner.EAGER, Manner.STALLING])
def test_unbroken_runs_of_unequal_encryptions(manner, steps, tmp_path):
    """A lead may end long before the message ahead of it does, or start in its middle."""
    rng = random.Random(2)
    sizes = (0, 0, 1, 16, 17, 100, 300)
    messages = tuple(by_openssl(rng, *rng.choices(sizes, k=2)) for _ in range(150))
    scene = Scene(title="encryptions", manner=manner, operations=messages)
    spans = play(prepare(steps, "@two-message"), scene, tmp_path)
    assert sum(later.first < earlier.last for earlier, later in pairwise(spans)) > 100


@pytest.mark.parametrize(("ad", "text", "name"), [(2**36 + 1, 0, "AD"), (0, 2**36 + 1, "text")])
def test_plan_refuses_more_than_the_standard_allows(ad, text, name):
    with pytest.raises(ValueError, match=f"up to {2**36} bytes of {name}"):
        serial_plan(Direction.ENCRYPT, Lengths(block=16, nonce=12, ad=ad, text=text, tag=0))


def test_model_refuses_other_sizes():
    with pytest.raises(ValueError, match="nonce must have 12 bytes, not 16"):
        MODEL.encrypt(KEY, bytes(16), b"", b"")
    with pytest.raises(ValueError, match="blocks and keys of 16 bytes, not 8 and 10"):
        GcmSiv(Present80())
    assert MODEL.decrypt(KEY, bytes(12), b"", bytes(15)) is None
