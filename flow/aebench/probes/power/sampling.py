"""How many of the drawn cycles are replayed with delays, and how well they tell the ratio."""

import math
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean, stdev

from aebench.probes.power.delayed import Cycle, Delayed, Replay
from aebench.simulation.workload import KEYS, MESSAGES_PER_KEY

PRECISION = 0.03
LEAST_CYCLES = 512  # With fewer, a rare kind of cycle could go unseen, and its spread with it.
_PARTS = 20  # Of the workload. No two have a key in common.
_STUDENT_95 = 2.093  # For 19 degrees of freedom.


def replay_enough(delayed: Delayed, sample: Path, drawn: int) -> Replay:
    """Doubles the number of cycles until the ratio is known to PRECISION, or none are left."""
    replay = delayed.replay(sample, 0, min(LEAST_CYCLES, drawn))
    while (done := len(replay.cycles)) < drawn and ratio_precision(replay.cycles) > PRECISION:
        replay += delayed.replay(sample, done, min(done, drawn - done))
    return replay


def ratio_precision(cycles: Sequence[Cycle]) -> float:
    """Half the 95% interval of delayed over ideal, as a share of that ratio.

    This is the standard error of a ratio estimator, with the parts as its clusters.
    """
    ideal, delayed = [0.0] * _PARTS, [0.0] * _PARTS
    for cycle in cycles:
        part = cycle.operation * _PARTS // (KEYS * MESSAGES_PER_KEY)
        ideal[part] += cycle.ideal
        delayed[part] += cycle.delayed
    ratio = sum(delayed) / sum(ideal)
    spread = stdev(real - ratio * base for real, base in zip(delayed, ideal, strict=True))
    return _STUDENT_95 * spread / math.sqrt(_PARTS) / fmean(delayed)
