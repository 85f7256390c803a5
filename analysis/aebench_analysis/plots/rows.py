"""Figures with a row for each design."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from aebench_analysis.entries import Entry, by_interface
from aebench_analysis.families import Families
from aebench_analysis.plots.canvas import (
    ALERT,
    AXIS_PT,
    INK,
    MOST_HEIGHT_PT,
    RULE,
    Keys,
    Point,
    in_parts,
    logarithmic,
    name_of,
    new_figure,
    panel,
    strokes,
)
from aebench_analysis.plots.lettering import height_pt, width_pt
from aebench_analysis.quantities import (
    LONG_MESSAGES,
    POWER,
    POWER_PARTS,
    THROUGHPUT,
    Basis,
    Quantity,
)
from aebench_analysis.sheets import digits

_GAP_PT, _LEGEND_PT, _RIGHT_PT = 2.5, 14, 12
_BAR_PT = 6.4
_SHADES = ("#333333", "#999999", "#dddddd")
_MARKERS = "|os^Dv"

Series = Mapping[str, tuple[Quantity, Basis]]  # By their names in the legend.


@dataclass(frozen=True)
class Rows:
    """Each figure shows one of the `parts`, and all parts have the same scale."""

    entries: Sequence[Entry]
    families: Families

    @cached_property
    def parts(self) -> list[list[Entry]]:
        heights = [gap + height for gap, height in self._heights(self.entries)]
        return in_parts(self.entries, heights, MOST_HEIGHT_PT - AXIS_PT - _LEGEND_PT)

    @cached_property
    def _interface(self) -> str:
        return next(iter(by_interface(self.entries)))

    def _heights(self, entries: Sequence[Entry]) -> list[tuple[float, float]]:
        """Of the gap before each row, which parts the families, and of the row."""
        places = [self.families[entry].place for entry in entries]
        return [
            (_GAP_PT * (place != before), height_pt(name_of(entry, self._interface)))
            for entry, place, before in zip(entries, places, [places[0], *places], strict=False)
        ]

    def _chart(
        self, part: Sequence[Entry], label: str, known: tuple[Quantity, Basis], keys: Keys = ()
    ) -> tuple[Figure, Axes, list[tuple[float, Entry]]]:
        """With the names, and a word in place of lost figures. Gives the rows that have theirs."""
        names = [name_of(entry, self._interface) for entry in part]
        heights = self._heights(part)
        total = sum(map(sum, heights)) + 2
        left = 5 + max(width_pt(n, bold=e.own) for n, e in zip(names, part, strict=True))
        figure = new_figure(total + AXIS_PT, keys)
        axes = panel(figure, left, AXIS_PT, _RIGHT_PT, total)
        axes.set(ylim=(total, 0), yticks=[])
        axes.set_xlabel(label, loc="right" if width_pt(label, 8) > axes.bbox.width else "center")
        axes.grid(axis="x")
        side, top = axes.get_yaxis_transform(), 1.0
        rows: list[tuple[float, Entry]] = []
        rules: list[list[Point]] = []
        for entry, name, (gap, height) in zip(part, names, heights, strict=True):
            rules += [[(0, top + gap / 2), (1, top + gap / 2)]] * bool(gap)
            y, top = top + gap + height / 2, top + gap + height
            look = {"ha": "right", "va": "center", "weight": "bold" if entry.own else "normal"}
            axes.text(-2.5 / axes.bbox.width, y, name, look, transform=side)
            if entry.own:
                axes.axhspan(top - height, top, color="#fff3bf", linewidth=0, zorder=0)
            if entry.spread(*known):
                rows.append((y, entry))
            else:
                word = "no figure" if entry.metrics else entry.status
                axes.text(0.02, y, word, transform=side, va="center", color=ALERT)
        axes.add_artist(strokes(rules, color=RULE, linewidth=0.5, transform=side))
        return figure, axes, rows

    def bars(self, quantity: Quantity, basis: Basis, part: Sequence[Entry]) -> Figure:
        figure, axes, rows = self._chart(part, quantity.label_on(basis), (quantity, basis))
        every = [spread for entry in self.entries if (spread := entry.spread(quantity, basis))]
        room = max(width_pt(digits(spread.median)) for spread in every) + 3 - _RIGHT_PT
        widest = max(spread.upper_bound for spread in every)
        axes.set_xlim(0, widest / (1 - max(room, 1) / axes.bbox.width))
        axes.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
        gap = 1.5 / axes.bbox.width * axes.get_xlim()[1]
        shown = [(y, self.families[e], s) for y, e in rows if (s := e.spread(quantity, basis))]
        for y, family, spread in shown:
            look = {"color": family.colour, "hatch": family.hatch, "edgecolor": "white"}
            axes.barh(y, spread.median, _BAR_PT, linewidth=0, **look)  # type: ignore[arg-type]
            axes.text(spread.upper_bound + gap, y, digits(spread.median), va="center")
        whiskers = [
            [(s.lower_bound, y), (s.upper_bound, y)]
            for y, _, s in shown
            if s.lower_bound < s.upper_bound
        ]
        axes.add_line(strokes(whiskers, color=INK, linewidth=0.6, marker="|", ms=3, mew=0.6))
        return figure

    def power_split(self, basis: Basis, part: Sequence[Entry]) -> Figure:
        label = f"Share of {POWER.name_on(basis).lower()} (%)"
        keys = [(Patch(color=s), kind.name) for s, kind in zip(_SHADES, POWER_PARTS, strict=True)]
        figure, axes, rows = self._chart(part, label, (POWER_PARTS[0], basis), keys)
        axes.set(xlim=(0, 100), xticks=range(0, 101, 25))
        spans: dict[str, list[list[Point]]] = {shade: [] for shade in _SHADES}
        for y, entry in rows:
            values = [entry.value(kind, basis) or 0 for kind in POWER_PARTS]
            left = 0.0
            for value, shade in zip(values, _SHADES, strict=True):
                share = 100 * value / (sum(values) or 1)
                spans[shade].append([(left, y), (left + share, y)])
                if share / 100 * axes.bbox.width > width_pt("00") + 1:
                    ink = "white" if shade == _SHADES[0] else INK
                    look = {"ha": "center", "va": "center_baseline", "color": ink}
                    axes.text(left + share / 2, y, f"{share:.0f}", look)
                left += share
        for shade, lines in spans.items():
            axes.add_line(strokes(lines, color=shade, linewidth=_BAR_PT + 1, solid_capstyle="butt"))
        return figure

    def rates(self, series: Series, part: Sequence[Entry]) -> Figure:
        """Several throughputs of each design, on one line."""
        markers = dict(zip(series, _MARKERS, strict=False))
        keys = [(_points([], marker), name) for name, marker in markers.items()]
        figure, axes, rows = self._chart(part, THROUGHPUT.label, (THROUGHPUT, LONG_MESSAGES), keys)
        every = [rate for e in self.entries for kind in series.values() if (rate := e.value(*kind))]
        logarithmic(axes.xaxis, min(every) / 1.3, max(every) * 1.3)
        points: dict[str, list[Point]] = {name: [] for name in series}
        spans: dict[str, list[list[Point]]] = {}
        for y, entry in rows:
            known = {name: (rate, y) for name in series if (rate := entry.value(*series[name]))}
            spans.setdefault(self.families[entry].colour, []).append(list(known.values()))
            for name, point in known.items():
                points[name].append(point)
        for colour, lines in spans.items():
            axes.add_line(strokes(lines, color=colour, linewidth=1.6))
        for name, marker in markers.items():
            axes.add_line(_points(points[name], marker))
        return figure


def _points(points: Sequence[Point], marker: str) -> Line2D:
    """Hollow, since rates are often equal."""
    size = 7 if marker == "|" else 4
    return strokes([points], linestyle="", marker=marker, ms=size, mfc="none", mec=INK, mew=0.55)
