"""Figures with a line for each design, through its operating points."""

from collections import Counter
from collections.abc import Sequence

from matplotlib.artist import Artist
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from aebench_analysis.entries import Entry, Spread
from aebench_analysis.families import Families, Family
from aebench_analysis.plots.canvas import INK, Point, logarithmic, name_of, strokes
from aebench_analysis.plots.labels import Label, note_unnamed, place_labels
from aebench_analysis.plots.scatter import family_keys, labelled_panel, to_be_named
from aebench_analysis.quantities import CLOCK, Basis, Quantity

_DASHES = ("-", "--", ":", "-.")  # These tell apart the designs of one family.
_FEW_LINES = 8  # Among more, a name must not cover a line.
_LINEAR_RATIO = 5  # A wider range gets a logarithmic axis.


def against_clock(
    lines: Sequence[Sequence[Entry]], families: Families, quantity: Quantity, basis: Basis
) -> Figure:
    """Each line's entries have the figure, and are in the order of their clocks."""
    keys: list[tuple[Artist, str]] = family_keys([entries[0] for entries in lines], families)
    if any(not entry.setting.clock_mhz for entries in lines for entry in entries):
        keys.append((_rings([]), "Least area × period"))
    axes = labelled_panel(len(lines), keys, CLOCK.label, quantity.label_on(basis))
    named = {entry.key for entry in to_be_named([entries[0] for entries in lines], ())}
    paths: list[list[Point]] = []
    labels, defaults = [], []
    drawn: Counter[Family] = Counter()
    for entries in lines:
        first, family = entries[0], families[entries[0]]
        spreads = [(_of(e, CLOCK, basis), _of(e, quantity, basis)) for e in entries]
        points = [(clock.median, value.median) for clock, value in spreads]
        axes.plot(
            *zip(*points, strict=True),
            color=family.colour,
            linestyle=_DASHES[drawn[family] % len(_DASHES)],
            linewidth=2 if first.own else 1.1,
            marker=family.marker,
            markersize=4,
            markeredgecolor=INK,
            markeredgewidth=0.3,
        )
        drawn[family] += 1
        whiskers = [[(x.median, y.low), (x.median, y.high)] for x, y in spreads if y.low < y.high]
        axes.add_line(strokes(whiskers, color=INK, linewidth=0.5))
        paths += [points, *whiskers]
        defaults += [p for p, e in zip(points, entries, strict=True) if not e.setting.clock_mhz]
        marked = max(entries, key=lambda entry: len(name_of(entry, first.interface)))
        if first.key in named:
            optional = len(lines) > _FEW_LINES and not first.own
            labels.append(Label(points[-1], name_of(marked, first.interface), first.own, optional))

    every = [point for path in paths for point in path]
    clocks, values = zip(*every, strict=True)
    _scale(axes.xaxis, min(clocks), max(clocks), room=0.3)  # For the names.
    _scale(axes.yaxis, min(values), max(values), room=0.12)
    axes.add_line(_rings(defaults))
    note_unnamed(axes, place_labels(axes, labels, every, paths), len(lines))
    return axes.get_figure(root=True)  # type: ignore[return-value]


def _of(entry: Entry, quantity: Quantity, basis: Basis) -> Spread:
    spread = entry.spread(quantity, basis)
    assert spread
    return spread


def _rings(points: Sequence[Point]) -> Line2D:
    return strokes([points], linestyle="", marker="o", markersize=7.5, mfc="none", mec=INK, mew=0.7)


def _scale(axis: Axis, low: float, high: float, room: float) -> None:
    """`room` is the share of the range that stays free above it."""
    if high > _LINEAR_RATIO * low:
        logarithmic(axis, low / (high / low) ** 0.06, high * (high / low) ** room)
        return
    span = max(high - low, 0.02 * high)
    axis.set_view_interval(low - 0.06 * span, high + room * span, ignore=True)
    axis.axes.autoscale(False)
    axis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10]))
