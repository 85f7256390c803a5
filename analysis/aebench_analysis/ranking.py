"""Ranks, Pareto fronts and rank correlation."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from aebench_analysis.entries import Entry, by_interface
from aebench_analysis.quantities import AREA, LONG_MESSAGES, THROUGHPUT, Basis, Quantity

LEAST_CORRELATED = 4  # The rank correlation of fewer designs says nothing.


@dataclass(frozen=True)
class Rank:
    place: int
    tied: bool

    def __str__(self) -> str:
        return f"{self.place}=" if self.tied else str(self.place)


def ranks(
    entries: Sequence[Entry], quantity: Quantity, basis: Basis = LONG_MESSAGES
) -> dict[str, Rank]:
    """Within each interface: one more than the number of designs that are clearly better."""
    found = {}
    for members in by_interface(entries).values():
        spreads = {e.design: spread for e in members if (spread := e.spread(quantity, basis))}
        for design, spread in spreads.items():
            others = [other for name, other in spreads.items() if name != design]
            found[design] = Rank(
                1 + sum(other.beats(spread, quantity) for other in others),
                any(other.ties(spread) for other in others),
            )
    return found


def pareto_front(entries: Sequence[Entry]) -> set[str]:
    """The designs for which no other of their interface is at least as small and as fast."""
    front = set()
    for members in by_interface(entries).values():
        points = {e.design: (e.value(AREA) or 0, e.value(THROUGHPUT) or 0) for e in members}
        front |= {
            design
            for design, (area, speed) in points.items()
            if not any(a <= area and s >= speed for a, s in set(points.values()) - {(area, speed)})
        }
    return front


def rank_correlation(pairs: Sequence[tuple[float, float]]) -> float | None:
    """Spearman's coefficient; equal values share their mean rank."""
    import pandas as pd

    if len(pairs) < LEAST_CORRELATED:
        return None
    coefficient = float(pd.DataFrame(pairs).corr(method="spearman").iloc[0, 1])
    return None if math.isnan(coefficient) else coefficient
