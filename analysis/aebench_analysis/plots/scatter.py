"""Figures with a point for each design."""

from collections.abc import Collection, Mapping, Sequence

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from aebench_analysis.entries import Entry, Key, costs_of
from aebench_analysis.families import Families, Family
from aebench_analysis.plots.canvas import FAINT, INK, legend_above, logarithmic, name_of, new_figure
from aebench_analysis.plots.labels import Label, Point, place_labels
from aebench_analysis.quantities import THROUGHPUT, Quantity
from aebench_analysis.ranking import area_and_throughput, pareto_front

MOST_LABELS = 80


def pareto(entries: Sequence[Entry], families: Families) -> Figure:
    """`entries` have an area and a throughput, and one interface."""
    cost = costs_of(entries).area
    figure = new_figure(min(3 + 0.08 * len(entries), 8))
    axes = figure.add_axes((0.08, 0, 0.9, 1), xlabel=cost.label, ylabel=THROUGHPUT.label)
    axes.grid()
    points = area_and_throughput(entries)
    areas, rates = zip(*points.values(), strict=True)
    front = pareto_front(entries)
    named = _named(entries, front)
    room = 1.6 + 0.025 * len(named)  # For the names.
    logarithmic(axes.xaxis, min(areas) / 1.6, max(areas) * room)
    logarithmic(axes.yaxis, min(rates) / 1.4, max(rates) * room)

    stairs: list[Point] = []
    level = axes.get_ylim()[0]
    for area, rate in sorted(points[key] for key in front):
        if rate > level:  # Of designs that are tied, the line takes the better medians.
            stairs += [(area, level), (area, rate)]
            level = rate
    stairs.append((axes.get_xlim()[1], level))
    (line,) = axes.plot(*zip(*stairs, strict=True), color=INK, linewidth=0.8, linestyle="--")
    whiskers: list[list[Point]] = []
    for entry in entries:
        _mark(axes, points[entry.key], families[entry], entry.own)
        across, up = entry.spread(cost), entry.spread(THROUGHPUT)
        if across and up and len(entry.metrics) > 1:
            whiskers.append([(across.low, up.median), (across.high, up.median)])
            whiskers.append([(across.median, up.low), (across.median, up.high)])
    for whisker in whiskers:
        axes.plot(*zip(*whisker, strict=True), color=INK, linewidth=0.5)
    labels = [Label(points[e.key], name_of(e, e.interface), e.own) for e in named]
    place_labels(axes, labels, [stairs, *whiskers] if len(named) == len(entries) else [stairs])
    legend_above(axes, [(line, "Pareto front"), *family_keys(entries, families)], columns=6)
    return figure


def _named(entries: Sequence[Entry], front: Collection[Key]) -> Sequence[Entry]:
    """All, or in a crowd the front, with the user's own cores if they are few."""
    if len(entries) <= MOST_LABELS:
        return entries
    foremost = [entry for entry in entries if entry.own or entry.key in front]
    if len(foremost) <= MOST_LABELS:
        return foremost
    return [entry for entry in entries if entry.key in front][:MOST_LABELS]


def ours_against_published(
    entries: Sequence[Entry], families: Families, panels: Mapping[Quantity, Mapping[str, Point]]
) -> Figure:
    rows = (len(panels) + 1) // 2
    figure = new_figure(3.1 * rows)
    grid = figure.add_gridspec(rows, 2, left=0.08, right=0.98, top=1, bottom=0.05, wspace=0.25)
    for index, (quantity, points) in enumerate(panels.items()):
        axes = figure.add_subplot(grid[index])
        axes.set(xlabel=f"{quantity.label}, published", ylabel=f"{quantity.label}, ours")
        axes.grid()
        values = [value for point in points.values() for value in point]
        ends = min(values) / 1.4, max(values) * 1.4
        logarithmic(axes.xaxis, *ends)
        logarithmic(axes.yaxis, *ends)
        axes.plot(ends, ends, color=FAINT, linewidth=0.6)
        for entry in entries:
            if entry.design in points:
                _mark(axes, points[entry.design], families[entry], entry.own)
    legend_above(
        figure.axes[0], family_keys([e for e in entries if e.metrics], families), columns=7
    )
    return figure


def _marker(family: Family, x: Sequence[float] = (), y: Sequence[float] = ()) -> Line2D:
    look = {"marker": family.marker, "color": family.colour, "markeredgecolor": INK}
    return Line2D(x, y, linestyle="", markersize=5, markeredgewidth=0.3, zorder=3, **look)  # type: ignore[arg-type]


def _mark(axes: Axes, point: Point, family: Family, own: bool) -> None:
    axes.add_line(_marker(family, point[:1], point[1:]))
    if own:
        axes.plot(*point, marker="o", markersize=9, color="#ffd43b", mec=INK, mew=0.6, zorder=2)


def family_keys(entries: Sequence[Entry], families: Families) -> list[tuple[Artist, str]]:
    shown = sorted({families[entry] for entry in entries}, key=lambda family: family.place)
    return [(_marker(family), family.title) for family in shown]
