"""Grain's encoding of the AD's length, in every form that a test can reach."""

import pytest

from aebench.simulation.operations import Operation
from aebench_designs.cores.lwc_finalists.grain_128aead import MODEL
from support import bench_with, play_both_ways

KEY, NONCE, TEXT, PATTERN = bytes(range(16)), bytes(range(12)), b"abc", bytes(range(251)) * 300
# By the AD's length, from the designers' reference code: Noxet/Grain-128AEAD at commit
# 7f1af14ced81, NIST/ref.
SEALED = {
    127: "3e24ee484d94eb9c4157fe",
    128: "ec72259002b85e019ef887",
    255: "9aa9ff368d4cbe4607ade7",
    256: "fd523a0a376f84bb2d4bda",
    65535: "2ba8fc0df894987e3c8f5a",
    65536: "feb672cc895d7ce730e53d",
    66051: "0d00465ea95527e800980f",
}


def test_model_encodes_the_length():
    for length, sealed in SEALED.items():
        assert MODEL.encrypt(KEY, NONCE, PATTERN[:length], TEXT).hex() == sealed


@pytest.mark.parametrize(
    ("name", "parameters"),
    [("grain-128aead", {}), ("grain-128aead", {"Steps": 32}), ("grain-128aead@lwc", {})],
    ids=str,
)
def test_rtl_encodes_the_length(name, parameters, steps, tmp_path):
    operations = [
        Operation(
            label=f"{length} bytes of AD",
            key=KEY,
            nonce=NONCE,
            ad=PATTERN[:length],
            data=TEXT,
            expected=bytes.fromhex(sealed),
        )
        for length, sealed in SEALED.items()
    ]
    assert len(play_both_ways(bench_with(steps, name, parameters), operations, tmp_path)) == 14
