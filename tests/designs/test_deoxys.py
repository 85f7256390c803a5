"""The cycles, stalls and limits of the two modes of Deoxys."""

from itertools import product
from random import Random
from types import SimpleNamespace

import pytest

from aebench.catalog.design import load_design
from aebench.simulation import verification
from aebench.simulation.operations import Manner, Scene
from aebench_designs import Direction, Lengths
from aebench_designs.cores.deoxys import deoxys_i_128, deoxys_ii_128_v13, deoxys_ii_128_v141
from aebench_designs.modes.deoxys_i import model as deoxys_i
from aebench_designs.modes.deoxys_ii import model as deoxys_ii
from support import play


@pytest.fixture
def bench(steps):
    return lambda name: verification.Testbench.prepare(steps, load_design(name), 1)


@pytest.mark.parametrize("name", ["deoxys-i-128", "deoxys-i-128@pipe2"])
def test_deoxys_i_takes_the_papers_15_cycles_a_block(name, bench):
    cycles = bench(name).check_rtl().cycles
    assert (cycles.encrypt_per_block, cycles.decrypt_per_block, cycles.ad_per_block) == (15, 15, 15)


def test_second_block_of_a_pair_costs_a_cycle_and_the_third_a_run(bench, tmp_path):
    """In decryption the checksum waits for the text, so it fills no gap in a pair."""
    core, rng = bench("deoxys-i-128@pipe2"), Random(1)
    sealed = [core.reference.encryption(rng, bytes(16), 0, 16 * n) for n in (1, 1, 2, 3, 4)]
    operations = tuple(operation.inverse() for operation in sealed)
    spans = play(core, Scene(title="pairs", manner=Manner.SPACED, operations=operations), tmp_path)
    one, two, three, four = (span.cycles for span in spans[1:])  # The first loads the key.
    assert (two - one, three - one, four - three) == (1, 30, 1)


@pytest.mark.parametrize("manner", [Manner.EAGER, Manner.STALLING, Manner.RELUCTANT])
def test_pairs_survive_odd_counts_short_blocks_and_stalls(manner, bench, tmp_path):
    core, rng = bench("deoxys-i-128@pipe2"), Random(2)
    sizes = [16 * count + rest for count in range(5) for rest in (0, 7)]
    operations = []
    for ad_bytes, text_bytes in product(sizes[:7], sizes):
        encryption = core.reference.encryption(rng, bytes(range(16)), ad_bytes, text_bytes)
        operations += [encryption, encryption.inverse()]
    scene = Scene(title="pairs", manner=manner, operations=tuple(operations))
    assert len(play(core, scene, tmp_path)) == 140


@pytest.mark.parametrize("name", ["deoxys-ii-128-v141", "deoxys-ii-128-v13"])
def test_deoxys_ii_loses_no_cycle_between_runs(name, bench):
    cycles = bench(name).check_rtl().cycles
    assert (cycles.encrypt_per_block, cycles.decrypt_per_block, cycles.ad_per_block) == (30, 30, 15)
    assert cycles.passes == 2


def test_two_messages_at_once_nearly_double_the_sustained_throughput(bench):
    serial, overlapped = (
        bench(f"deoxys-ii-128-v141{variant}").check_rtl().cycles.workloads["sustained"].cycles
        for variant in ("", "@two-message")
    )
    assert 1.9 < serial / overlapped < 2


def test_repeated_nonce_shows_no_shared_block_in_deoxys_ii_only():
    def first_blocks(model):
        key, nonce = bytes(16), bytes(model.nonce_bytes)
        return {model.encrypt(key, nonce, b"", bytes(16) + end)[:16] for end in (b"a", b"b")}

    assert len(first_blocks(deoxys_i_128.MODEL)) == 1
    assert len(first_blocks(deoxys_ii_128_v141.MODEL)) == 2
    assert len(first_blocks(deoxys_ii_128_v13.MODEL)) == 2


@pytest.mark.parametrize("plan", [deoxys_i.plan, deoxys_ii.plan, deoxys_ii.two_message_plan])
@pytest.mark.parametrize("name", ["AD", "text"])
def test_plans_refuse_more_blocks_than_the_cores_count(plan, name):
    sizes = {"ad": 0, "text": 0, name.lower(): 2**34 - 15}
    with pytest.raises(ValueError, match=f"up to {2**34 - 16} bytes of {name}"):
        plan(Direction.ENCRYPT, Lengths(block=16, nonce=8, tag=0, **sizes))


@pytest.mark.parametrize("design", [deoxys_i_128, deoxys_ii_128_v141, deoxys_ii_128_v13])
def test_models_refuse_other_sizes(design):
    model, nonce = design.MODEL, bytes(design.MODEL.nonce_bytes)
    with pytest.raises(ValueError, match=f"nonce must have {len(nonce)} bytes, not 12"):
        model.encrypt(bytes(16), bytes(12), b"", b"")
    with pytest.raises(ValueError, match="key has 16 bytes, not 32"):
        model.encrypt(bytes(32), nonce, b"", b"")
    with pytest.raises(ValueError, match="blocks and tweaks of 16 bytes, not 16 and 8"):
        type(model)(SimpleNamespace(block_bytes=16, tweak_bytes=8))
    assert model.decrypt(bytes(16), nonce, b"", bytes(15)) is None
