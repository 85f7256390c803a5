"""Ratios of pairs: a row for each pair, and a panel for each quantity."""

import textwrap
from collections.abc import Sequence

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from aebench_analysis.families import Families
from aebench_analysis.formats import one_line
from aebench_analysis.plots.canvas import ALERT, FAINT, INK, SMALL_PT, new_figure
from aebench_analysis.quantities import Basis
from aebench_analysis.studies.pairs import Pair, Step, published_headings

_ROW_IN, _ROOMY_ROW_IN = 0.17, 0.3
_PUBLISHED_MARKERS = "Dos^v"


def ratios(pairs: Sequence[Pair], families: Families, label: str) -> Figure:
    roomy = published_headings(pairs) or any("\n" in pair.name for pair in pairs)
    height_in = (_ROOMY_ROW_IN if roomy else _ROW_IN) * len(pairs) + 0.1
    figure = new_figure(height_in)
    count = len(pairs[0].steps)
    grid = figure.add_gridspec(1, count, left=0.2, right=1, top=1, bottom=0, wspace=0.15)
    markers = dict(zip(published_headings(pairs), _PUBLISHED_MARKERS, strict=False))
    for index in range(count):
        axes = figure.add_subplot(grid[index])
        steps = [pair.steps[index] for pair in pairs]
        values = [1, *(v for s in steps for v in (s.ratio, *s.published.values()) if v)]
        span = max(max(values) - min(values), 0.1)
        right = max(values) + span * (0.1 + 0.07 * count)
        axes.set(xlim=(min(values) - span * 0.08, right), ylim=(len(pairs) - 0.5, -0.5), yticks=[])
        plain = [step.evidence.without_glitches for step in steps if step.ratio]
        title = steps[0].quantity.name_on(Basis(glitch=not (plain and all(plain))))
        axes.set_title(textwrap.fill(title, 90 // count))
        axes.xaxis.set_major_locator(MaxNLocator(max(2, 12 // count), steps=[1, 2, 5, 10]))
        axes.spines["left"].set_visible(False)
        axes.axvline(1, color=INK, linewidth=0.6)
        for y, (pair, step) in enumerate(zip(pairs, steps, strict=True)):
            _bar(axes, y, step, families[pair.variant].colour, span, not all(plain))
            for heading, ratio in step.published.items():
                axes.add_line(_published(markers[heading], [ratio], [y + 0.25]))
            if not index:
                side = axes.get_yaxis_transform()
                name = "\n".join(map(one_line, pair.name.split("\n")))
                axes.text(-0.03, y - 0.1, name, transform=side, ha="right", va="center")

    keys: list[tuple[Artist, str]] = [(Patch(color=FAINT), "Ours")]
    if any(step.ratio and not step.evidence.established for p in pairs for step in p.steps):
        keys.append((Patch(fill=False, color=FAINT), "Ours, not established"))
    keys += [(_published(marker, [], []), heading) for heading, marker in markers.items()]
    figure.text(0.6, -0.25 / height_in, label, ha="center", va="top")
    if len(keys) > 1:
        place = (0.6, -0.38 / height_in)
        figure.legend(*zip(*keys, strict=True), loc="upper center", bbox_to_anchor=place, ncols=5)
    return figure


def _bar(axes: Axes, y: float, step: Step, colour: str, span: float, name_kind: bool) -> None:
    if step.ratio is None:
        side = axes.get_yaxis_transform()
        axes.text(1, y - 0.1, "no figure", transform=side, ha="right", va="center", color=ALERT)
        return
    fill = colour if step.evidence.established else "white"
    axes.barh(y - 0.1, step.ratio - 1, 0.42, 1, color=fill, edgecolor=colour, linewidth=0.7)
    where = max(step.ratio, 1) + 0.03 * span
    kind = "\nno glitches" if name_kind and step.evidence.without_glitches else ""
    axes.text(where, y - 0.1, f"{step.ratio:.2f}{kind}", va="center", fontsize=SMALL_PT)


def _published(marker: str, x: list[float], y: list[float]) -> Line2D:
    return Line2D(x, y, marker=marker, linestyle="", markersize=3, color=INK, mfc="white", mew=0.6)
