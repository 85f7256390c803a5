"""Figures with a point for each design."""

import math
from collections.abc import Collection, Mapping, Sequence

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from aebench_analysis.entries import Entry, Key, costs_of
from aebench_analysis.families import Families, Family
from aebench_analysis.plots.canvas import (
    AXIS_PT,
    FAINT,
    INK,
    MOST_HEIGHT_PT,
    Point,
    logarithmic,
    name_of,
    new_figure,
    panel,
    strokes,
)
from aebench_analysis.plots.labels import NOTE_PT, Label, note_unnamed, place_labels
from aebench_analysis.quantities import THROUGHPUT, Quantity
from aebench_analysis.ranking import area_and_throughput, pareto_front

_LEFT_PT, _RIGHT_PT = 38, 10  # For the ticks and the label.
_FEW_LABELS, _MOST_LABELS = 12, 24  # Up to the first, every name is worth a flawed place.
_MOST_KEYS = 30
_CROWD = 100  # Points, from which on the markers are smaller.


def pareto(entries: Sequence[Entry], families: Families) -> Figure:
    """`entries` have an area and a throughput, and one interface."""
    cost = costs_of(entries).area
    points, front = area_and_throughput(entries), pareto_front(entries)
    keys = [(_front([]), "Pareto front"), *family_keys(entries, families)]
    axes = labelled_panel(len(entries), keys, cost.label, THROUGHPUT.label)
    areas, rates = zip(*points.values(), strict=True)
    _with_room(axes.xaxis, areas, 0.3, 0.25)
    _with_room(axes.yaxis, rates, 0.1, 0.16)

    stairs: list[Point] = []
    level = axes.get_ylim()[0]
    for area, rate in sorted(points[key] for key in front):
        if rate > level:  # Of designs that are tied, the line takes the better medians.
            stairs += [(area, level), (area, rate)]
            level = rate
    stairs.append((axes.get_xlim()[1], level))
    axes.add_line(_front(stairs))
    _mark(axes, {entry.key: points[entry.key] for entry in entries}, entries, families)
    whiskers: list[list[Point]] = []
    for entry in (entry for entry in entries if len(entry.metrics) > 1):
        if (across := entry.spread(cost)) and (up := entry.spread(THROUGHPUT)):
            whiskers.append([(across.low, up.median), (across.high, up.median)])
            whiskers.append([(across.median, up.low), (across.median, up.high)])
    axes.add_line(strokes(whiskers, color=INK, linewidth=0.5, zorder=3))
    many = len(entries) > _FEW_LABELS
    labels = [
        Label(points[e.key], name_of(e, e.interface), e.own, many and not (e.own or e.key in front))
        for e in to_be_named(entries, front)
    ]
    lines = [stairs, *whiskers] if len(entries) < _CROWD else [stairs]
    named = place_labels(axes, labels, list(points.values()), lines)
    note_unnamed(axes, named, len(entries))
    return axes.get_figure(root=True)  # type: ignore[return-value]


def labelled_panel(count: int, keys: Sequence[tuple[Artist, str]], x: str, y: str) -> Axes:
    """In a new figure, with room for the names of so many designs."""
    height, foot = 130 + 5 * min(count, _MOST_LABELS), AXIS_PT + NOTE_PT
    axes = panel(new_figure(height + foot, keys), _LEFT_PT, foot, _RIGHT_PT, height)
    axes.set(xlabel=x, ylabel=y)
    axes.grid()
    return axes


def to_be_named(entries: Sequence[Entry], front: Collection[Key]) -> Sequence[Entry]:
    """All, or in a crowd the user's own cores and the front, which gets at least half."""
    if len(entries) <= _MOST_LABELS:
        return entries
    leading = [entry for entry in entries if entry.key in front]
    own = [entry for entry in entries if entry.own and entry.key not in front]
    own = own[: max(_MOST_LABELS // 2, _MOST_LABELS - len(leading))]
    return [*own, *sorted(leading, key=lambda entry: not entry.own)][:_MOST_LABELS]


def _with_room(axis: Axis, values: Sequence[float], below: float, above: float) -> None:
    """For the names, as shares of the range."""
    span = max(max(values) / min(values), 3)
    logarithmic(axis, min(values) / span**below, max(values) * span**above)


def _front(stairs: Sequence[Point]) -> Line2D:
    return strokes([stairs], color=INK, linewidth=0.7, linestyle="--")


def ours_against_published(
    entries: Sequence[Entry], families: Families, panels: Mapping[Quantity, Mapping[str, Point]]
) -> Figure:
    """One panel below the other."""
    pitch = min(170, (MOST_HEIGHT_PT - 40) / len(panels))
    figure = new_figure(
        pitch * len(panels), family_keys([e for e in entries if e.metrics], families)
    )
    for index, (quantity, points) in enumerate(panels.items()):
        bottom = pitch * (len(panels) - 1 - index) + AXIS_PT
        axes = panel(figure, _LEFT_PT, bottom, _RIGHT_PT, pitch - AXIS_PT - 4)
        unit = f" ({quantity.unit})" * bool(quantity.unit)
        axes.set(xlabel=f"{quantity.label}, published", ylabel=f"Ours{unit}")
        axes.grid()
        values = [value for point in points.values() for value in point]
        ends = min(values) / 1.4, max(values) * 1.4
        logarithmic(axes.xaxis, *ends)
        logarithmic(axes.yaxis, *ends)
        axes.plot(ends, ends, color=FAINT, linewidth=0.6)
        shown = [entry for entry in entries if entry.design in points]
        _mark(axes, {entry.key: points[entry.design] for entry in shown}, shown, families)
    return figure


def _markers(family: Family, points: Sequence[Point] = (), size: float = 4.5) -> Line2D:
    look = {"marker": family.marker, "color": family.colour, "markersize": size}
    return strokes([points], linestyle="", mec=INK, mew=0.3, zorder=3, **look)


def _mark(
    axes: Axes, points: Mapping[Key, Point], entries: Sequence[Entry], families: Families
) -> None:
    alike: dict[tuple[str, str], list[Entry]] = {}
    for entry in entries:
        alike.setdefault((families[entry].colour, families[entry].marker), []).append(entry)
    size = max(1.5, 4.5 * min(1, math.sqrt(_CROWD / len(entries))))
    for members in alike.values():
        axes.add_line(_markers(families[members[0]], [points[e.key] for e in members], size))
    own = [points[entry.key] for entry in entries if entry.own]
    ring = {"marker": "o", "markersize": 8.5, "color": "#ffd43b", "mec": INK, "mew": 0.6}
    axes.add_line(strokes([own], linestyle="", zorder=2, **ring))


def family_keys(entries: Sequence[Entry], families: Families) -> list[tuple[Artist, str]]:
    """None if there are too many to tell apart."""
    shown = sorted({families[entry] for entry in entries}, key=lambda family: family.place)
    return [(_markers(family), family.title) for family in shown if len(shown) <= _MOST_KEYS]
