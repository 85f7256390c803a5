"""Puts names beside points so that no name covers another, or a point that has one."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from aebench_analysis.plots.canvas import FAINT, Point, strokes, write
from aebench_analysis.plots.lettering import LINE_PT, height_pt, width_pt

NOTE_PT = LINE_PT + 1  # At the foot of the figure, for the count of names.
_MARKER_PT, _RING_PT, _GAP_PT = 2.7, 4.5, 1.3
_STEP_PT, _OPTIONAL_PT, _FARTHEST_PT = 5, 40, 130  # From a point to its name.
_CLOSE_PT = 7  # A name so close to a point may be taken for its own.
# The cost of each flaw, as a length of leader that is as bad. A leader halves the second.
_ON_LINE_PT, _BESIDE_POINT_PT, _CROSSING_PT, _ON_POINT_PT = 25, 30, 25, 150
# For each attempt, how far names keep from a point that is close to another. A name beside a
# cluster shuts out the leaders of the rest.
_STANDOFFS_PT = (0, 0, 12, 12, 22, 22, 32, 32, 42, 42)

# In points from the figure's corner: rows of x and y, or boxes as rows of x0, y0, x1 and y1.
Array = NDArray[np.float64]
_TURNS = np.array(sorted(range(36), key=lambda turn: (turn % 18 != 0, turn))) * np.pi / 18
_DIRECTIONS = np.round(np.column_stack([np.cos(_TURNS), np.sin(_TURNS)]), 6)


@dataclass(frozen=True)
class Label:
    point: Point
    text: str
    bold: bool = False  # Its point has a ring.
    optional: bool = False  # It is left out, unless it finds a place without a flaw.


@dataclass(frozen=True)
class _Place:
    label: Label
    box: Array
    leader: Array | None
    covers: bool  # A line, or a point that has no name.


def place_labels(
    axes: Axes, labels: Sequence[Label], points: Sequence[Point], lines: Sequence[Sequence[Point]]
) -> int:
    """Returns how many found room. Bold ones choose first, and then those in a crowd."""
    field = _Field(axes, labels, points, lines)
    order = sorted(labels, key=lambda k: (not k.bold, -field.crowding(k)))
    needed = [label for label in order if not label.optional]
    places: list[_Place] = []
    for standoff in _STANDOFFS_PT:
        attempt = field.extended([], needed, standoff)
        places = max(places, attempt, key=len)
        if len(places) == len(needed):
            break
        needed.sort(key=[place.label for place in attempt].__contains__)
    places = field.extended(places, [label for label in order if label.optional], 0)

    data = axes.transData.inverted().transform
    for place in places:
        weight = "bold" if place.label.bold else "normal"
        x, y = data((place.box[:2] + place.box[2:]) / 2)
        text = axes.text(x, y, place.label.text, ha="center", va="center", weight=weight, zorder=4)
        if place.covers:
            text.set_bbox({"facecolor": "white", "linewidth": 0, "alpha": 0.85, "pad": 0})
    leaders = [data(place.leader).tolist() for place in places if place.leader is not None]
    axes.add_line(strokes(leaders, color=FAINT, linewidth=0.35, zorder=1))
    return len(places)


def note_unnamed(axes: Axes, named: int, designs: int) -> None:
    if named < designs:
        words = f"Names are given for {named} of {designs} designs."
        write(axes.get_figure(root=True), axes.bbox.x0, 0, words, va="bottom", color=FAINT)  # type: ignore[arg-type]


class _Field:
    """What a panel holds before it has names."""

    def __init__(
        self,
        axes: Axes,
        labels: Sequence[Label],
        points: Sequence[Point],
        lines: Sequence[Sequence[Point]],
    ) -> None:
        self._axes = axes
        self._points = self._shown(points)
        radii = np.reshape([_radius(label) for label in labels], (-1, 1))
        self._named = _around(self._shown([label.point for label in labels]), radii)
        self._lines = _around(_dotted([self._shown(line) for line in lines]), 0)

    def _shown(self, points: Sequence[Point]) -> Array:
        return self._axes.transData.transform(np.reshape(points, (-1, 2)))

    def crowding(self, label: Label) -> float:
        distances = np.linalg.norm(self._points - self._shown([label.point]), axis=1)
        return float(np.sum(1 / (1 + distances)))

    def extended(
        self, places: Sequence[_Place], labels: Sequence[Label], standoff: float
    ) -> list[_Place]:
        found = list(places)
        for label in labels:
            found += filter(None, [self._best(label, found, standoff)])
        return found

    def _best(self, label: Label, places: Sequence[_Place], standoff: float) -> _Place | None:
        (point,) = self._shown([label.point])
        taken = np.reshape([place.box for place in places], (-1, 4))
        leaders = _around(_dotted([p.leader for p in places if p.leader is not None]), 0.5)
        apart = np.linalg.norm(self._points - point, axis=1)
        others = self._points[apart > _MARKER_PT]
        markers = _around(others, _MARKER_PT)

        distances, ends, boxes = _candidates(point, label)
        inside = self._axes.bbox.padded(-1)
        free = (boxes[:, :2] >= inside.p0).all(axis=1) & (boxes[:, 2:] <= inside.p1).all(axis=1)
        free &= ~_overlaps(boxes, np.vstack([self._named, taken, leaders]))
        free &= distances >= standoff * (np.count_nonzero(apart < _CLOSE_PT) > 1)
        distances, ends, boxes, nearest = distances[free], ends[free], boxes[free], distances[0]
        on_line, on_point = _overlaps(boxes, self._lines), _overlaps(boxes, markers)
        flaws = _ON_LINE_PT * on_line + _ON_POINT_PT * on_point
        beside = _overlaps(boxes, _around(others, _CLOSE_PT))
        flaws += _BESIDE_POINT_PT * beside // np.where(distances > nearest, 2, 1)

        best, least = None, math.inf
        for index in np.argsort(distances + flaws, kind="stable"):
            if distances[index] + flaws[index] >= least:
                break
            leader = np.array([point, ends[index]]) if distances[index] > nearest else None
            dots = _around(_dotted([] if leader is None else [leader])[2:], 0)
            crossed = (_overlaps(dots, obstacles).any() for obstacles in (markers, leaders))
            flaw = flaws[index] + _CROSSING_PT * sum(map(bool, crossed))
            refused = _overlaps(dots, taken).any() or (label.optional and flaw)
            if not refused and distances[index] + flaw < least:
                best = _Place(label, boxes[index], leader, bool(on_line[index] or on_point[index]))
                least = distances[index] + flaw
        return best


def _radius(label: Label) -> float:
    return _RING_PT if label.bold else _MARKER_PT


def _candidates(point: Array, label: Label) -> tuple[Array, Array, Array]:
    """Boxes around the point, the nearest first, with their distances and a leader's ends."""
    farthest = _OPTIONAL_PT if label.optional else _FARTHEST_PT
    rings = np.arange(_radius(label) + _GAP_PT, farthest, _STEP_PT)
    distances = np.repeat(rings, len(_DIRECTIONS))
    directions = np.tile(_DIRECTIONS, (len(rings), 1))
    ends = point + directions * distances[:, None]
    size = np.array([width_pt(label.text, bold=label.bold) + 1, height_pt(label.text)])
    sides = np.column_stack([np.sign(directions[:, 0]), directions[:, 1]])
    corners = ends + (sides - 1) * size / 2
    return distances, ends, np.hstack([corners, corners + size])


def _around(points: Array, radius: float | Array) -> Array:
    return np.hstack([points - radius, points + radius])


def _overlaps(boxes: Array, others: Array) -> NDArray[np.bool_]:
    """For each box, whether it meets any of the others."""
    x0, y0, x1, y1 = boxes.T[:, :, None]
    across = (others[:, 2] > x0) & (others[:, 0] < x1)
    return np.asarray((across & (others[:, 3] > y0) & (others[:, 1] < y1)).any(axis=1))


def _dotted(lines: Sequence[Array]) -> Array:
    """Points along the lines, close enough that no name fits between two."""
    dots = (
        np.linspace(start, end, 2 + int(np.linalg.norm(end - start) / 1.5))
        for line in lines
        for start, end in pairwise(line)
    )
    return np.vstack([np.empty((0, 2)), *dots])
