"""ACORN at other widths than the default."""

import pytest

from aebench.simulation.scenes import known_answer_check
from support import bench_with, play


@pytest.mark.parametrize("width", [16, 128])
def test_the_narrowest_and_the_widest_give_the_known_answers(width, steps, tmp_path):
    bench = bench_with(steps, "acorn-128", {"Steps": width})
    kat = bench.design.kat
    assert 8 * bench.driver.block_bytes == width
    spans = play(bench, known_answer_check(bench.reference, kat), tmp_path)
    assert len(spans) == 2 * len(kat.vectors)
