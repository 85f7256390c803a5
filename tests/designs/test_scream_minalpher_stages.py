"""The rates of SCREAM and Minalpher, and their two blocks in flight."""

from random import Random

import pytest

from aebench.catalog.design import load_design
from aebench.simulation.operations import Manner, Scene
from aebench.simulation.verification import Testbench as Bench
from support import play

# Table II of the pipelining paper.
CYCLES = {"scream10": 11, "minalpher": 19}

pytestmark = pytest.mark.parametrize("name", CYCLES)


def run(bench, manner, shapes, folder):
    """The cycles of each (AD, text) shape's encryption, and then those of its decryption."""
    random = Random(8)
    forth = [bench.reference.encryption(random, bytes(16), *shape) for shape in shapes]
    back = [operation.inverse() for operation in forth]
    # An extra operation leads each direction, so that all those timed follow one of their kind.
    scene = Scene(title="stages", manner=manner, operations=(forth[0], *forth, back[0], *back))
    cycles = [span.cycles for span in play(bench, scene, folder)]
    return cycles[1 : len(forth) + 1], cycles[-len(back) :]


@pytest.mark.parametrize("variant", ["", "@pipe2"])
def test_a_block_takes_the_papers_cycles(name, variant, steps):
    found = Bench.prepare(steps, load_design(name + variant), 1).check_rtl().cycles
    assert {found.encrypt_per_block, found.decrypt_per_block, found.ad_per_block} == {CYCLES[name]}


def test_every_other_block_is_nearly_free(name, steps, tmp_path):
    bench = Bench.prepare(steps, load_design(f"{name}@pipe2"), 1)
    size = bench.driver.block_bytes
    for shapes in ([(0, n * size) for n in (3, 4, 5)], [(n * size, 0) for n in (3, 4, 5)]):
        for three, four, five in run(bench, Manner.SPACED, shapes, tmp_path):
            assert five - three == 2 * CYCLES[name]
            assert min(four - three, five - four) <= 2


@pytest.mark.parametrize("manner", [Manner.STALLING, Manner.RELUCTANT])
def test_whole_and_short_ends_in_either_place_survive_stalls(name, manner, steps, tmp_path):
    bench = Bench.prepare(steps, load_design(f"{name}@pipe2"), 1)
    sizes = [n * bench.driver.block_bytes + rest for n in range(6) for rest in (0, 5)]
    shapes = [(ad, text) for ad in sizes[:9] for text in sizes]
    assert [len(cycles) for cycles in run(bench, manner, shapes, tmp_path)] == [108, 108]
