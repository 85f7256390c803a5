"""Ratios of pairs: a row for each pair, and a panel for each quantity, two abreast."""

import math
from collections.abc import Sequence
from itertools import accumulate

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from aebench_analysis.families import Families
from aebench_analysis.plots.canvas import (
    ALERT,
    FAINT,
    INK,
    MOST_HEIGHT_PT,
    WIDTH_PT,
    Keys,
    Point,
    in_parts,
    new_figure,
    panel,
    strokes,
    write,
)
from aebench_analysis.plots.lettering import LINE_PT, height_pt, width_pt, wrapped
from aebench_analysis.quantities import Basis
from aebench_analysis.studies.pairs import Pair, Step, published_headings

_NAME_PT, _GAP_PT, _TICKS_PT, _FOOT_PT, _LEGEND_PT = 104, 10, 16, 10, 24
_BAR_PT, _PUBLISHED_PT = 5, 4  # The published ratios stand below our bar.
_PUBLISHED_MARKERS = "Dos^v"
_PLAIN_SIGN = "*"


def parts(pairs: Sequence[Pair]) -> list[list[Pair]]:
    """The pairs of each figure, where one would be too high for a page."""
    band = (MOST_HEIGHT_PT - _FOOT_PT - _LEGEND_PT) / math.ceil(len(pairs[0].steps) / 2)
    return in_parts(pairs, _heights(pairs), band - _TICKS_PT - 2 * LINE_PT)


def ratios(pairs: Sequence[Pair], families: Families, label: str) -> Figure:
    names, heights = list(map(_name, pairs)), _heights(pairs)
    places = [end - height / 2 for end, height in zip(accumulate(heights), heights, strict=True)]
    columns = list(zip(*(pair.steps for pair in pairs), strict=True))
    left = 5 + max(map(width_pt, names))
    width = (WIDTH_PT - left) / min(len(columns), 2) - _GAP_PT
    titles = [wrapped(_title(steps), width + _GAP_PT - 2) for steps in columns]
    bands = [max(map(height_pt, titles[i : i + 2])) + 2 for i in range(0, len(titles), 2)]
    pitches = [title + sum(heights) + _TICKS_PT for title in bands]
    markers = dict(zip(published_headings(pairs), _PUBLISHED_MARKERS, strict=False))
    figure = new_figure(sum(pitches) + _FOOT_PT, _keys(columns, markers))
    write(figure, (left + WIDTH_PT - _GAP_PT) / 2, 4, label, ha="center", size="large")
    for index, steps in enumerate(columns):
        start = left + index % 2 * (width + _GAP_PT)
        bottom = _FOOT_PT + _TICKS_PT + sum(pitches[index // 2 + 1 :])
        axes = panel(figure, start, bottom, WIDTH_PT - start - width, sum(heights))
        axes.set(ylim=(sum(heights), 0), yticks=[])
        axes.text(0.5, 1, titles[index], transform=axes.transAxes, ha="center", va="bottom")
        colours = [families[pair.variant].colour for pair in pairs]
        _draw(axes, steps, places, colours, markers)
        for name, y in zip(names, places, strict=True) if index % 2 == 0 else ():
            side = axes.get_yaxis_transform()
            axes.text(-3 / width, y, name, transform=side, ha="right", va="center")
    return figure


def _name(pair: Pair) -> str:
    return "\n".join(wrapped(line, _NAME_PT) for line in pair.name.split("\n"))


def _heights(pairs: Sequence[Pair]) -> list[float]:
    least = LINE_PT + _PUBLISHED_PT * bool(published_headings(pairs))
    return [max(least, height_pt(_name(pair))) + 0.5 for pair in pairs]


def _kinds(steps: Sequence[Step]) -> set[bool]:
    """Whether each ratio is without glitches."""
    return {step.evidence.without_glitches for step in steps if step.ratio}


def _title(steps: Sequence[Step]) -> str:
    return steps[0].quantity.name_on(Basis(glitch=_kinds(steps) != {True}))


def _keys(columns: Sequence[Sequence[Step]], markers: dict[str, str]) -> Keys:
    keys: list[tuple[Artist, str]] = [(Patch(color=FAINT), "Ours")]
    if any(step.ratio and not step.evidence.established for steps in columns for step in steps):
        keys.append((Patch(fill=False, color=FAINT), "Ours, not established"))
    keys += [(_published(marker, []), heading) for heading, marker in markers.items()]
    if any(len(_kinds(steps)) > 1 for steps in columns):
        keys.append((Patch(visible=False), f"{_PLAIN_SIGN} Without glitches"))
    return keys if keys[1:] else []


def _draw(
    axes: Axes,
    steps: Sequence[Step],
    places: Sequence[float],
    colours: Sequence[str],
    markers: dict[str, str],
) -> None:
    mixed = len(_kinds(steps)) > 1
    texts = [
        f"{step.ratio or 0:.2f}" + _PLAIN_SIGN * (mixed and step.evidence.without_glitches)
        for step in steps
    ]
    values = [1, *(v for step in steps for v in (step.ratio, *step.published.values()) if v)]
    room = max(map(width_pt, texts)) + 2
    per_pt = max(max(values) - min(values), 0.1) / (axes.bbox.width - room - 3)
    axes.set_xlim(min(values) - 3 * per_pt, min(values) + (axes.bbox.width - 3) * per_pt)
    axes.xaxis.set_major_locator(MaxNLocator(int(axes.bbox.width / 22), steps=[1, 2, 5, 10]))
    axes.spines["left"].set_visible(False)
    axes.axvline(1, color=INK, linewidth=0.6)
    lift = _PUBLISHED_PT / 2 * bool(markers)
    for step, y, colour, text in zip(steps, places, colours, texts, strict=True):
        if step.ratio is None:
            side = axes.get_yaxis_transform()
            axes.text(
                1, y - lift, "no figure", transform=side, ha="right", va="center", color=ALERT
            )
            continue
        fill = colour if step.evidence.established else "white"
        axes.barh(y - lift, step.ratio - 1, _BAR_PT, 1, color=fill, edgecolor=colour, linewidth=0.7)
        axes.text(max(step.ratio, 1) + 2 * per_pt, y - lift, text, va="center")
    for heading, marker in markers.items():
        rows = zip(steps, places, strict=True)
        points = [(s.published[heading], y + 2 * lift) for s, y in rows if heading in s.published]
        axes.add_line(_published(marker, points))


def _published(marker: str, points: Sequence[Point]) -> Line2D:
    return strokes([points], marker=marker, linestyle="", ms=2.6, color=INK, mfc="white", mew=0.6)
