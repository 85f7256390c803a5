"""Puts names beside points so that no name covers another, or a point."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from matplotlib.axes import Axes
from matplotlib.path import Path
from matplotlib.transforms import Bbox

from aebench_analysis.plots.canvas import FAINT, SMALL_PT

_MARKER_PT, _NEAR_PT, _STEP_PT, _FARTHEST_PT = 3.5, 5, 6, 400
_DIRECTIONS = 24
_CROSSING_PT = 30  # How much longer a leader may be, to avoid one crossing.

Point = tuple[float, float]


@dataclass(frozen=True)
class Label:
    point: Point
    text: str
    bold: bool = False


def place_labels(axes: Axes, labels: Sequence[Label], lines: Sequence[Sequence[Point]]) -> None:
    """The most crowded point goes first. Names stay off `lines` where they can."""
    pt = axes.figure.dpi / 72
    points = [_pixels(axes, label.point) for label in labels]
    markers = [Bbox([point, point]).padded(_MARKER_PT * pt) for point in points]
    strokes = [Path([_pixels(axes, point) for point in line]) for line in lines]
    taken: list[Bbox] = []

    def crowding(index: int) -> float:
        return sum(1 / (1 + math.dist(points[index], other)) for other in points)

    for index in sorted(range(len(labels)), key=crowding, reverse=True):
        label, point = labels[index], points[index]
        weight = "bold" if label.bold else "normal"
        text = axes.text(0, 0, label.text, fontsize=SMALL_PT, weight=weight, va="bottom")
        text.set_position(label.point)
        size = text.get_window_extent()
        others = [*taken, *markers[:index], *markers[index + 1 :]]
        best: tuple[float, Bbox, Path | None] | None = None
        for distance, box, anchor in _places(point, size.width, size.height, pt):
            if best and distance >= best[0]:
                break
            inside = axes.bbox.contains(*box.p0) and axes.bbox.contains(*box.p1)
            if not inside or box.padded(pt).count_overlaps(others):
                continue
            leader = Path([point, anchor]) if distance > _NEAR_PT else None
            crossings = sum(stroke.intersects_bbox(box, filled=False) for stroke in strokes)
            if leader:
                crossings += sum(leader.intersects_bbox(other, filled=False) for other in others)
            cost = distance + _CROSSING_PT * crossings
            if not best or cost < best[0]:
                best = cost, box, leader
        if best:
            _, box, leader = best
            taken.append(box)
            text.set_position(tuple(axes.transData.inverted().transform(box.p0)))
            if leader:
                strokes.append(leader)
                ends = axes.transData.inverted().transform(leader.vertices)
                axes.plot(*ends.T, color=FAINT, linewidth=0.3, zorder=1)


def _pixels(axes: Axes, point: Point) -> Point:
    x, y = axes.transData.transform(point)
    return float(x), float(y)


def _places(
    point: Point, width: float, height: float, pt: float
) -> Iterator[tuple[float, Bbox, Point]]:
    """Boxes around the point, the nearest first, each with where a leader would touch it."""
    turns = sorted(range(_DIRECTIONS), key=lambda turn: (turn % (_DIRECTIONS // 2) != 0, turn))
    for distance in range(_NEAR_PT, _FARTHEST_PT, _STEP_PT):
        for turn in turns:
            angle = 2 * math.pi * turn / _DIRECTIONS
            dx, dy = round(math.cos(angle), 6), round(math.sin(angle), 6)
            x, y = point[0] + dx * distance * pt, point[1] + dy * distance * pt
            left = x if dx > 0 else x - width if dx < 0 else x - width / 2
            yield distance, Bbox.from_bounds(left, y + (dy - 1) * height / 2, width, height), (x, y)
