"""AES, OCB3 and OTR with two blocks in flight: their cycles, and what stalls can break."""

from itertools import product
from random import Random

import pytest

from aebench.catalog.design import load_design
from aebench.errors import DesignError
from aebench.rtl.elaboration import elaborate
from aebench.simulation import verification
from aebench.simulation.operations import Manner, Scene
from support import play


def prepare(steps, name):
    return verification.Testbench.prepare(steps, load_design(name), 1)


@pytest.mark.parametrize("variant", ["", "@pipe2"])
@pytest.mark.parametrize("name", ["ocb3-aes128", "otr-aes128"])
def test_no_cycle_is_lost_between_blocks(name, variant, steps):
    """The pipelining paper's cores take 12."""
    cycles = prepare(steps, name + variant).check_rtl().cycles
    assert cycles.encrypt_per_block == cycles.decrypt_per_block == cycles.ad_per_block == 10


def test_a_block_takes_twenty_cycles_and_its_partner_one_more(steps, tmp_path):
    bench, random = prepare(steps, "aes-128@pipe2"), Random(1)
    runs = [bench.reference.encryption(random, bytes(16), 0, 16 * n) for n in (1, 1, 2, 3, 4)]
    operations = [op for run in runs for op in (run, run.inverse())]
    scene = Scene(title="latency", manner=Manner.SPACED, operations=tuple(operations))
    # The first operation also loads the key.
    waits = [span.last - span.first for span in play(bench, scene, tmp_path)[2:]]
    assert waits == [20, 20, 21, 21, 40, 40, 41, 41]


@pytest.mark.parametrize("manner", [Manner.STALLING, Manner.RELUCTANT])
@pytest.mark.parametrize("name", ["ocb3-aes128@pipe2", "otr-aes128@pipe2"])
def test_every_count_of_blocks_with_every_ending_under_stalls(name, manner, steps, tmp_path):
    """Nine blocks fill OTR's two lanes twice, and leave a lone block."""
    bench, random = prepare(steps, name), Random(2)
    key, operations = random.randbytes(16), []
    for ad_blocks, blocks, ad_rest, rest in product(range(5), range(10), (0, 15), (0, 1)):
        op = bench.reference.encryption(random, key, 16 * ad_blocks + ad_rest, 16 * blocks + rest)
        operations += [op, op.inverse()]
    scene = Scene(title="endings", manner=manner, operations=tuple(operations))
    assert len(play(bench, scene, tmp_path)) == 400


def test_aes_refuses_to_cut_unrolled_rounds(steps):
    rtl = load_design("aes-128@pipe2").rtl
    with pytest.raises(DesignError, match="or 2 with Unroll = 1"):
        elaborate(steps, rtl.model_copy(update={"parameters": {"Stages": 2, "Unroll": 2}}))
