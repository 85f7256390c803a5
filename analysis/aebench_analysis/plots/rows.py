"""Figures with a row for each design."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from aebench_analysis.entries import Entry, by_interface
from aebench_analysis.families import Families
from aebench_analysis.formats import one_line
from aebench_analysis.plots.canvas import (
    ALERT,
    FAINT,
    INK,
    SMALL_PT,
    legend_above,
    logarithmic,
    name_of,
    new_figure,
)
from aebench_analysis.quantities import (
    LONG_MESSAGES,
    POWER,
    POWER_PARTS,
    THROUGHPUT,
    Basis,
    Quantity,
    bits_per_cycle_by_bytes,
)
from aebench_analysis.sheets import digits

_ROW_IN, _GAP = 0.15, 0.5
_SHADES = ("#333333", "#999999", "#dddddd")


class _Chart:
    """Names on the left, families on the right, and a word in place of a design's lost figures."""

    def __init__(
        self,
        entries: Sequence[Entry],
        families: Families,
        label: str,
        quantity: Quantity,
        basis: Basis = LONG_MESSAGES,
    ) -> None:
        groups = [list(g) for _, g in groupby(entries, lambda entry: families[entry].place)]
        height = len(entries) + _GAP * len(groups)
        self.figure = new_figure(_ROW_IN * height)
        self.axes = axes = self.figure.add_axes((0.27, 0, 0.58, 1))
        axes.set(ylim=(height - 0.25 - _GAP / 2, -0.5 - _GAP / 2), yticks=[], xlabel=label)
        axes.grid(axis="x")
        self._rows: list[tuple[float, Entry]] = []
        interface, side = next(iter(by_interface(entries))), axes.get_yaxis_transform()
        y = 0.0
        for members in groups:
            title, middle = one_line(families[members[0]].title), y + (len(members) - 1) / 2
            axes.text(1.02, middle, title, transform=side, va="center", color=FAINT)
            for entry in members:
                weight = "bold" if entry.own else "normal"
                name = name_of(entry, interface)
                axes.text(-0.01, y, name, transform=side, ha="right", va="center", weight=weight)
                if entry.own:
                    axes.axhspan(y - 0.5, y + 0.5, color="#fff3bf", linewidth=0, zorder=0)
                if entry.spread(quantity, basis):
                    self._rows.append((y, entry))
                else:
                    word = "no figure" if entry.metrics else entry.status
                    axes.text(0.01, y, word, transform=side, va="center", color=ALERT)
                y += 1
            if members is not groups[-1]:
                axes.axhline(y - 0.5 + _GAP / 2, color="#e2e2e2", linewidth=0.5)
            y += _GAP

    def __iter__(self) -> Iterator[tuple[float, Entry]]:
        return iter(self._rows)


def bars(entries: Sequence[Entry], families: Families, quantity: Quantity, basis: Basis) -> Figure:
    chart = _Chart(entries, families, quantity.label_on(basis), quantity, basis)
    axes = chart.axes
    spreads = [(y, e, spread) for y, e in chart if (spread := e.spread(quantity, basis))]
    widest = max(spread.upper_bound for _, _, spread in spreads)
    axes.set_xlim(0, 1.12 * widest)
    axes.ticklabel_format(axis="x", style="plain")
    for y, entry, spread in spreads:
        family = families[entry]
        look = {"color": family.colour, "hatch": family.hatch, "edgecolor": "white"}
        axes.barh(y, spread.median, 0.8, linewidth=0, **look)  # type: ignore[arg-type]
        if spread.lower_bound < spread.upper_bound:
            ends = [spread.lower_bound, spread.upper_bound]
            axes.plot(ends, [y, y], color=INK, linewidth=0.6, marker="|", markersize=3, mew=0.6)
        where = spread.upper_bound + 0.01 * widest
        axes.text(where, y, digits(spread.median), va="center", fontsize=SMALL_PT)
    return chart.figure


def power_split(entries: Sequence[Entry], families: Families, basis: Basis) -> Figure:
    chart = _Chart(
        entries, families, f"Share of {POWER.name_on(basis).lower()} (%)", POWER_PARTS[0], basis
    )
    chart.axes.set_xlim(0, 100)
    for y, entry in chart:
        parts = [entry.value(part, basis) or 0 for part in POWER_PARTS]
        left = 0.0
        for part, shade in zip(parts, _SHADES, strict=True):
            share = 100 * part / (sum(parts) or 1)
            chart.axes.barh(y, share, 0.8, left, color=shade, linewidth=0)
            if share >= 4:
                ink = "white" if shade == _SHADES[0] else INK
                place = {"ha": "center", "va": "center", "fontsize": SMALL_PT, "color": ink}
                chart.axes.text(left + share / 2, y, f"{share:.0f}", place)
            left += share
    keys = [(Patch(color=s), part.name) for s, part in zip(_SHADES, POWER_PARTS, strict=True)]
    legend_above(chart.axes, keys)
    return chart.figure


def throughput_by_length(entries: Sequence[Entry], families: Families) -> Figure:
    chart = _Chart(entries, families, THROUGHPUT.label, THROUGHPUT)
    sizes = sorted({size for _, e in chart for size in bits_per_cycle_by_bytes(e.metrics[0])})
    markers: dict[int | None, str] = dict(zip(sizes, "os^Dv<>", strict=False))
    markers[None] = "|"
    values: list[float] = []
    for y, entry in chart:
        colour = families[entry].colour
        rates = {size: entry.value(THROUGHPUT, Basis(message_bytes=size)) for size in markers}
        known = {size: rate for size, rate in rates.items() if rate}
        values += known.values()
        chart.axes.plot(list(known.values()), [y] * len(known), color=colour, linewidth=0.8)
        for size, rate in known.items():
            chart.axes.add_line(_point([rate], [y], markers[size], colour))
    logarithmic(chart.axes.xaxis, min(values) / 1.3, max(values) * 1.3)
    keys: list[tuple[Artist, str]] = [
        (_point([], [], marker, FAINT), f"{size} bytes" if size else "Long messages")
        for size, marker in markers.items()
    ]
    legend_above(chart.axes, keys)
    return chart.figure


def _point(x: list[float], y: list[float], marker: str, colour: str) -> Line2D:
    if marker == "|":
        return Line2D(x, y, marker=marker, linestyle="", markersize=7, color=INK)
    return Line2D(x, y, marker=marker, linestyle="", markersize=4, color=colour)
