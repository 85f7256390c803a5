"""The CLEFIA model's sizes, and its S-box circuits on all inputs."""

from pathlib import Path

import pytest

from aebench_designs.primitives.clefia.model import S0, S1, Clefia128
from support import run_bench, sources_of


@pytest.mark.parametrize(
    ("key", "block", "message"),
    [(32, 16, "key has 16 bytes, not 32"), (16, 15, "block has 16 bytes, not 15")],
)
def test_model_refuses_other_sizes(key, block, message):
    for direction in (Clefia128().encrypt, Clefia128().decrypt):
        with pytest.raises(ValueError, match=message):
            direction(bytes(key), bytes(block))


def test_every_sbox_circuit_on_every_input(tmp_path):
    # The model has the RFC's tables, and the circuits derive theirs from the S-boxes' structure.
    bench = Path(__file__).with_name("clefia_sbox_bench.sv")
    lines = run_bench(tmp_path, bench.stem, [*sources_of("clefia-128"), bench]).splitlines()
    assert [line for line in lines if line.startswith("sbox ")] == [
        f"sbox {circuit} {S0[x]:02x} {S1[x]:02x}" for x in range(256) for circuit in range(3)
    ]
