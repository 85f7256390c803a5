"""A design's operating points on one technology, at one stage."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from aebench_analysis.entries import Entry, Key, Setting
from aebench_analysis.methods import same_source
from aebench_analysis.quantities import CLOCK


@dataclass(frozen=True)
class Curve:
    points: tuple[Entry, ...]  # By clock. They share their RTL and method.
    left_out: tuple[Entry, ...]  # Those that do not.

    @property
    def measured(self) -> list[Entry]:
        return [point for point in self.points if point.metrics]

    @property
    def notice(self) -> str | None:
        if not self.left_out:
            return None
        points = ", ".join(entry.setting.point for entry in self.left_out)
        return (
            f"Left out of the points of {self.points[0].design}, since their RTL or method is"
            f" another: {points}."
        )


def curves(entries: Iterable[Entry], best: Setting, *, follow_default: bool = False) -> list[Curve]:
    """One for each design at the technology and stage of `best`, even if it has a single point.

    Of records that disagree in RTL or method it holds the sweep's, or else the most. With
    `follow_default` the default point comes first, which a sweep never leaves the older.
    """
    designs: dict[Key, list[Entry]] = {}
    for entry in entries:
        if entry.records and replace(entry.setting, clock_mhz=None) == best:
            designs.setdefault(entry.key, []).append(entry)

    def weight(alike: list[Entry]) -> tuple[bool, bool, int]:
        default = follow_default and any(entry.setting == best for entry in alike)
        return default, any(entry.sweep for entry in alike), len(alike)

    found = []
    for points in designs.values():
        points.sort(key=lambda entry: entry.value(CLOCK) or entry.setting.clock_mhz or 0)
        groups = ([p for p in points if same_source(p.records[0], q.records[0])] for q in points)
        kept = max(groups, key=weight)
        found.append(Curve(tuple(kept), tuple(point for point in points if point not in kept)))
    return found
