"""The commands that make a design's records again."""

import shlex

from aebench.record import DEFAULT_SEED
from aebench_analysis import quantities as q
from aebench_analysis.entries import Entry

MANIFEST = "PATH/TO/design.toml"  # A record does not say where an outside core's manifest is.


def commands(entry: Entry) -> list[str]:
    """One, unless its seeds have gaps."""
    setting = entry.setting
    words = ["aebench", "bench", MANIFEST if entry.key.outside else entry.design]
    words += ["--tech", setting.tech, "--stage", setting.stage]
    if setting.clock_mhz:
        words += ["--clock", repr(setting.clock_mhz).removesuffix(".0")]
    if entry.spread(q.POWER, q.WITHOUT_GLITCHES) and not entry.spread(q.POWER):
        words.append("--no-glitch")
    if entry.source and entry.source.address and entry.source.commit:
        words.append("--fetch")
    seeds = [record.seed for record in entry.records]
    in_a_row = seeds[-1] - seeds[0] + 1 == len(seeds)
    spans = [(seeds[0], len(seeds))] if in_a_row else [(seed, 1) for seed in seeds]
    return [shlex.join([*words, *_seed_options(*span)]) for span in spans]


def _seed_options(first: int, count: int) -> list[str]:
    return ["--seed", str(first)] * (first != DEFAULT_SEED) + ["--seeds", str(count)] * (count > 1)
