"""Ranks, Pareto fronts and rank correlation."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from aebench_analysis.entries import Entry, Key, Spread, by_interface, clearly_less, costs_of
from aebench_analysis.quantities import LONG_MESSAGES, THROUGHPUT, Basis, Quantity

LEAST_CORRELATED = 4  # The rank correlation of fewer designs says nothing.
_Ranges = dict[Key, tuple[float, float]]  # Of a cost: its floor and its ceiling.


@dataclass(frozen=True)
class Rank:
    place: int
    tied: bool

    def __str__(self) -> str:
        return f"{self.place}=" if self.tied else str(self.place)


def ranks(
    entries: Sequence[Entry], quantity: Quantity, basis: Basis = LONG_MESSAGES
) -> dict[Key, Rank]:
    """Within each interface: one more than the number of designs that are clearly better."""
    found = {}
    for members in by_interface(entries).values():
        spreads = {e.key: spread for e in members if (spread := e.spread(quantity, basis))}
        rising = sorted(spreads.values(), key=lambda spread: spread.ceiling)
        falling = sorted(spreads.values(), key=lambda spread: -spread.floor)
        for key, spread in spreads.items():
            below, above = _clear_of(spread, rising, falling)
            better = above if quantity.higher_is_better else below
            found[key] = Rank(1 + better, below + above + 1 < len(spreads))
    return found


def _clear_of(
    spread: Spread, rising: Sequence[Spread], falling: Sequence[Spread]
) -> tuple[int, int]:
    """How many lie wholly below it, and how many wholly above."""
    return (
        bisect_left(rising, True, key=lambda other: not other.below(spread)),
        bisect_left(falling, True, key=lambda other: not spread.below(other)),
    )


def area_and_throughput(entries: Sequence[Entry]) -> dict[Key, tuple[float, float]]:
    """Of the entries that have both."""
    cost = costs_of(entries).area
    return {
        entry.key: (area, mbps)
        for entry in entries
        if (area := entry.value(cost)) and (mbps := entry.value(THROUGHPUT))
    }


def pareto_front(entries: Sequence[Entry]) -> set[Key]:
    """A design is off it if one on it beats it in area or throughput, and loses in neither.

    One that is itself off the front takes none off: a chain of ties would leave only its start.
    """
    front = set()
    for members in by_interface(entries).values():
        cost = costs_of(members).area
        sizes, times = {}, {}
        for entry in members:
            if (area := entry.spread(cost)) and (rate := entry.spread(THROUGHPUT)):
                sizes[entry.key] = area.floor, area.ceiling
                times[entry.key] = 1 / rate.ceiling, 1 / rate.floor
        rest = set(sizes)
        while rest:
            # Wide ranges can beat each other in a circle, which then stays whole.
            best = rest - _beaten(rest, rest, sizes, times) - _beaten(rest, rest, times, sizes)
            best = best or set(rest)
            front |= best
            rest -= best | _beaten(rest, best, sizes, times) | _beaten(rest, best, times, sizes)
    return front


def _beaten(keys: set[Key], by: set[Key], first: _Ranges, second: _Ranges) -> set[Key]:
    """Those that one of `by` lies wholly below in `first`, and not wholly above in `second`."""
    order = sorted(by, key=lambda key: first[key][1])
    least = list(accumulate((second[key][0] for key in order), min))

    def beaten(key: Key) -> bool:
        below = bisect_left(order, True, key=lambda k: not clearly_less(first[k][1], first[key][0]))
        return below > 0 and not clearly_less(second[key][1], least[below - 1])

    return set(filter(beaten, keys))


def rank_correlation(pairs: Sequence[tuple[float, float]]) -> float | None:
    """Spearman's coefficient; equal values share their mean rank."""
    import pandas as pd

    if len(pairs) < LEAST_CORRELATED:
        return None
    coefficient = float(pd.DataFrame(pairs).corr(method="spearman").iloc[0, 1])
    return None if math.isnan(coefficient) else coefficient
