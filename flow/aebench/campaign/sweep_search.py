"""Finds a sweep's clocks by trial. It knows a flow only by what `--clock` gives."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import ROUND_DOWN, Context
from itertools import pairwise, zip_longest

from aebench.catalog.clocks import FASTEST_MHZ, SLOWEST_MHZ
from aebench.schema import Value

Clock = float | None  # In MHz. None is the default operating point.

# Shares of the smallest netlist's Fmax. Near that clock the optimiser begins to pay for speed.
_DOWNWARDS = (0.95, 0.8, 0.55, 0.25)
_MOST_UPWARDS = 8
_STRIDE = 1.06  # Above the fastest netlist so far, while no miss is nearer.
_RESOLUTION = 1.02
# A point may lie off its place by these shares of the spacing, if that gives no useful netlist.
_OFFSETS = (0.0, 0.25, -0.25, 0.125)
_NEAR = 0.3
_GAP_SHARES = (0.5, 0.25, 0.75)
_ROUNDING = Context(prec=4, rounding=ROUND_DOWN)


class Reach(Value):
    """What a trial gave. Without a cost it failed, and `fmax_mhz` is what it reached, or 0."""

    fmax_mhz: float = 0.0
    cost: float | None = None
    reason: str = ""  # Why it failed.


@dataclass(frozen=True)
class _Point:
    request: Clock
    clock_mhz: float
    fmax_mhz: float
    cost: float


@dataclass
class Search:
    """The caller enters the trials of each round into `known` before it asks for the next."""

    count: int
    known: dict[Clock, Reach] = field(default_factory=dict)

    def rounds(self) -> Iterator[list[Clock]]:
        """After the default point. The trials of one round do not depend on each other."""
        for pair in zip_longest(self._downwards(), self._upwards()):
            yield self._untried([clock for clock in pair if clock])
        for offset in _OFFSETS:
            places, spacing = self._places()
            held = [point.clock_mhz for point in self._front()[1:-1]]
            bare = [p for p in places if all(abs(c - p) > _NEAR * spacing for c in held)]
            yield self._untried([_rounded(place + offset * spacing) for place in bare])
        for share in _GAP_SHARES:
            # Where the area is flat there are no more points, so the steepest steps are split.
            front = self._front()
            steps = sorted(pairwise(front), key=lambda step: step[0].cost / step[1].cost)
            gaps = [(a.fmax_mhz, b.clock_mhz) for a, b in steps[: max(0, self.count - len(front))]]
            yield self._untried([_rounded(low + share * (high - low)) for low, high in gaps])

    def chosen(self) -> list[Clock]:
        """From the least area to the highest clock; fewer than `count` if there are no more."""
        front = self._front()
        spare = front[1:-1]
        pairs = sorted(
            (abs(point.clock_mhz - place), place, index)
            for place in self._places()[0]
            for index, point in enumerate(spare)
        )
        taken: dict[float, _Point] = {}
        for _, place, index in pairs:
            if place not in taken and spare[index] not in taken.values():
                taken[place] = spare[index]
        return [p.request for p in front if p not in spare or p in taken.values()]

    def _untried(self, clocks: list[float]) -> list[Clock]:
        return [clock for clock in dict.fromkeys(clocks) if clock not in self.known]

    def _downwards(self) -> Iterator[float]:
        """The least area is that without a constraint. It is wanted at a clock near its Fmax."""
        yield SLOWEST_MHZ
        least = self.known[SLOWEST_MHZ]
        for share in _DOWNWARDS:
            yield _rounded(share * (least.fmax_mhz or self.known[None].fmax_mhz))
            if least.cost is None or self._front()[0].cost <= least.cost:
                return

    def _upwards(self) -> Iterator[float]:
        """Asks for what a miss has reached, and else bisects between the best and a miss."""
        yield FASTEST_MHZ
        for _ in range(_MOST_UPWARDS):
            best = max(point.fmax_mhz for point in self._points())
            misses = {c: r for c, r in self.known.items() if c and c > best and r.cost is None}
            ceiling = min(misses, default=FASTEST_MHZ)
            reached = (_rounded(miss.fmax_mhz) for miss in misses.values())
            if hints := [clock for clock in reached if best < clock < ceiling]:
                yield max(hints)
            elif ceiling > _RESOLUTION * best:
                yield _rounded(min((best * ceiling) ** 0.5, _STRIDE * best))
            else:
                return

    def _points(self) -> list[_Point]:
        return [
            _Point(request, request or reach.fmax_mhz, reach.fmax_mhz, reach.cost)
            for request, reach in self.known.items()
            if reach.cost is not None and request != SLOWEST_MHZ
        ]

    def _front(self) -> list[_Point]:
        """The useful points: each runs at a clock that no smaller netlist reaches.

        The default point counts only if no requested clock gives a netlist that is as fast.
        """
        points = self._points()
        fastest = max((point.fmax_mhz for point in points if point.request), default=0)
        points = [point for point in points if point.request or point.fmax_mhz > fastest]
        front: list[_Point] = []
        for point in sorted(points, key=lambda point: (point.cost, -point.clock_mhz)):
            if not front or point.clock_mhz > front[-1].fmax_mhz:
                front.append(point)
        return front

    def _places(self) -> tuple[list[float], float]:
        """The clocks that divide the range evenly, and their spacing."""
        front = self._front()
        low, high = front[0].fmax_mhz, front[-1].clock_mhz
        spacing = (high - low) / (self.count - 1)
        return [low + n * spacing for n in range(1, self.count - 1) if spacing > 0], spacing


def _rounded(clock_mhz: float) -> float:
    """Down, so that a netlist meets the clock that is named after its Fmax."""
    return max(SLOWEST_MHZ, float(_ROUNDING.create_decimal(str(clock_mhz))))
