"""An entry is one row of a table: a design's records at one setting, over its seeds."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from statistics import median
from typing import Literal, NamedTuple, get_args

from aebench.record import (
    GENERIC_TECH,
    Algorithm,
    Metrics,
    Origin,
    Record,
    RecordError,
    Stage,
    SweepPoint,
    caveats,
)
from aebench_analysis.noise import Noise
from aebench_analysis.quantities import COSTS, LONG_MESSAGES, Basis, Costs, Quantity

STAGES: tuple[Stage, ...] = get_args(Stage)


@dataclass(frozen=True)
class Setting:
    """What all rows of a table share. Without a clock, it is the best operating point."""

    tech: str
    stage: Stage
    clock_mhz: float | None = None

    @classmethod
    def of(cls, record: Record) -> "Setting":
        return cls(record.tech, record.stage, record.requested_clock_mhz)

    @property
    def order(self) -> tuple[str, int, float]:
        return self.tech, -STAGES.index(self.stage), -(self.clock_mhz or math.inf)

    @property
    def point(self) -> str:
        if self.clock_mhz is None:
            return "best operating point"
        mhz = self.clock_mhz
        return f"{mhz:.10g} MHz" if mhz >= 1 else f"{1000 * mhz:.10g} kHz"

    @property
    def library(self) -> str:
        """The technology, as a caption names it."""
        return (
            f"{self.tech} (a model, not a real process)" if self.tech == GENERIC_TECH else self.tech
        )

    def __str__(self) -> str:
        return f"{self.library}, {self.stage}, {self.point}"


@dataclass(frozen=True)
class Spread:
    """A quantity over seeds. The bounds are its range, widened by any confidence interval."""

    median: float
    low: float
    high: float
    lower_bound: float
    upper_bound: float
    noise: float = 1  # The ratio by which two medians may differ, and still be tied.

    @classmethod
    def exact(cls, value: float) -> "Spread":
        return cls(value, value, value, value, value)

    @property
    def floor(self) -> float:
        """Each side of a comparison takes half of the noise."""
        return min(self.lower_bound, self.median / math.sqrt(self.noise))

    @property
    def ceiling(self) -> float:
        return max(self.upper_bound, self.median * math.sqrt(self.noise))

    def scaled(self, factor: float) -> "Spread":
        figures = self.median, self.low, self.high, self.lower_bound, self.upper_bound
        median, low, high, lower, upper = (factor * figure for figure in figures)
        return Spread(median, low, high, lower, upper, self.noise)

    def below(self, other: "Spread") -> bool:
        return clearly_less(self.ceiling, other.floor)

    def beats(self, other: "Spread", quantity: Quantity) -> bool:
        return other.below(self) if quantity.higher_is_better else self.below(other)

    def ties(self, other: "Spread") -> bool:
        return not self.below(other) and not other.below(self)


def clearly_less(one: float, other: float) -> bool:
    return one < other and not math.isclose(one, other)


class Key(NamedTuple):
    """What tells a table's rows apart, since a user's core may have a built-in design's name."""

    design: str
    outside: bool


@dataclass(frozen=True)
class Entry:
    design: str
    setting: Setting
    records: tuple[Record, ...] = ()  # By seed. A missing design has none.
    group: str = ""
    interface: str = ""
    picture: Path | None = None
    own: bool = False
    stale: tuple[str, ...] = ()
    built_in: bool | None = None  # None if it is not known.
    left_out: tuple[Record, ...] = ()  # Of other RTL or another method, or a seed's second one.

    @property
    def key(self) -> Key:
        return Key(self.design, self.built_in is False)

    @property
    def metrics(self) -> list[Metrics]:
        return [record.metrics for record in self.records if record.metrics]

    @property
    def failures(self) -> list[Record]:
        return [record for record in self.records if record.metrics is None]

    @property
    def status(self) -> Literal["ok", "failed", "missing"]:
        return "ok" if self.metrics else "failed" if self.records else "missing"

    @property
    def waived(self) -> tuple[str, ...]:
        """The waived tests that failed with any seed."""
        return tuple(dict.fromkeys(test for record in self.records for test in record.waived))

    @property
    def not_counted(self) -> tuple[str, ...]:
        checks = (record.checks for record in self.records if record.checks)
        return tuple(dict.fromkeys(part for c in checks for part in c.not_counted))

    @property
    def shares(self) -> int:
        return max((m.shares or 1 for m in self.metrics), default=1)

    @property
    def random_bits_per_bit(self) -> float | None:
        values = [m.random_bits_per_bit for m in self.metrics if m.random_bits_per_bit is not None]
        return median(values) if values else None

    @property
    def caveats(self) -> tuple[str, ...]:
        return caveats(self.waived, self.shares, self.not_counted)

    @property
    def source(self) -> Origin | None:
        return next((record.source for record in self.records if record.source), None)

    @property
    def algorithm(self) -> Algorithm | None:
        """Unknown if no seed states it, or two disagree."""
        stated = [record.algorithm for record in self.records if record.algorithm]
        return stated[0] if stated and all(other == stated[0] for other in stated) else None

    @property
    def sweep(self) -> SweepPoint | None:
        return next((record.sweep for record in self.records if record.sweep), None)

    @property
    def home(self) -> Setting:
        """The setting that it is listed under. A sweep's clocks are its design's alone."""
        return replace(self.setting, clock_mhz=None) if self.sweep else self.setting

    @cached_property
    def noise(self) -> Noise:
        return costs_of([self]).noise

    def spread(self, quantity: Quantity, basis: Basis = LONG_MESSAGES) -> Spread | None:
        values: list[float] = []
        bounds: list[float] = []
        for record in self.records:
            value, m = quantity.of(record, basis), record.metrics
            if value is not None:
                values.append(value)
                if m and m.power_mw and record.with_glitches == basis.glitch:
                    shares = (end / m.power_mw for end in m.power_interval_mw or () if end > 0)
                    bounds += (value * share**quantity.power_exponent for share in shares)
        if not values:
            return None
        bounds += values
        noise = quantity.noise(self.noise, self.setting.clock_mhz)
        return Spread(median(values), min(values), max(values), min(bounds), max(bounds), noise)

    def value(self, quantity: Quantity, basis: Basis = LONG_MESSAGES) -> float | None:
        spread = self.spread(quantity, basis)
        return spread.median if spread else None

    def power_interval_mw(self, basis: Basis = LONG_MESSAGES) -> tuple[float, float] | None:
        """Over the seeds whose recorded power is of the basis's kind."""
        fitting = (r.metrics for r in self.records if r.metrics and r.with_glitches == basis.glitch)
        ends = [end for metrics in fitting for end in metrics.power_interval_mw or ()]
        return (min(ends), max(ends)) if ends else None


def costs_of(entries: Sequence[Entry]) -> Costs:
    """The measures of size that suit these entries, which are of one technology."""
    units = {cost.unit: e for e in entries for record in e.records if (cost := record.cost)}
    if len(units) > 1:
        sizes = " and ".join(f"{entry.design} in {unit}" for unit, entry in units.items())
        raise RecordError(f"{entries[0].setting.tech} has records of two kinds: {sizes}.")
    return COSTS[next(iter(units), "kGE")]


def by_interface(entries: Sequence[Entry]) -> dict[str, list[Entry]]:
    """The entries that have figures, the most common interface first."""
    found: dict[str, list[Entry]] = {}
    for entry in entries:
        if entry.metrics:
            found.setdefault(entry.interface, []).append(entry)
    return dict(sorted(found.items(), key=lambda item: (-len(item[1]), item[0])))


def cause(record: Record) -> str:
    """The first line of a failed record's reason."""
    return (record.error or "no reason recorded").strip().split("\n")[0]
