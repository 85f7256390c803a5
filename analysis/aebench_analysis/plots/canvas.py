"""The look that all figures share, and their files. Lengths are in points.

A figure is drawn at the width of a paper's column, so that its text is printed at its own size.
"""

import io
import math
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import accumulate, groupby
from typing import TypeVar

import matplotlib.style
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.text import Text
from matplotlib.ticker import FuncFormatter, LogLocator, NullLocator
from matplotlib.transforms import Bbox

from aebench_analysis.caveats import signs
from aebench_analysis.entries import Entry
from aebench_analysis.plots.lettering import (
    FONT,
    LARGE_PT,
    LINE_PT,
    SMALL_PT,
    SPARE_FONT,
    height_pt,
    width_pt,
    wrapped,
)

WIDTH_PT, MOST_HEIGHT_PT = 234, 410  # The height leaves a page of 550 room for the caption.
NAME_PT = 112  # A longer name is broken over lines.
AXIS_PT = 25  # Under a panel, for its ticks and label.
INK, FAINT, RULE, ALERT = "#222222", "#555555", "#e2e2e2", "#b00020"
_MARGIN_PT, _KEY_PT, _PNG_DPI = 2, 19, 240

Point = tuple[float, float]
Keys = Sequence[tuple[Artist, str]]
T = TypeVar("T")

# On top of matplotlib's defaults, not of the user's matplotlibrc, so that the bytes repeat.
_STYLE = {
    "font.size": SMALL_PT,
    "font.family": ["serif", SPARE_FONT],
    "font.serif": [FONT, "Times New Roman", "Liberation Serif"],  # For an SVG's viewer.
    "text.hinting": "no_hinting",
    "text.parse_math": False,
    "axes.labelsize": LARGE_PT,
    "axes.labelpad": 2,
    "axes.linewidth": 0.6,
    "axes.axisbelow": True,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.formatter.useoffset": False,
    "axes.formatter.limits": (-9, 9),
    **{f"{axis}tick.major.{key}": 2 for axis in "xy" for key in ("size", "pad")},
    "grid.color": RULE,
    "grid.linewidth": 0.5,
    "hatch.linewidth": 0.4,
    "legend.frameon": False,
    "legend.borderpad": 0,
    "legend.labelspacing": 0.25,
    "legend.handlelength": 1.3,
    "legend.handletextpad": 0.35,
    "legend.columnspacing": 0.9,
    "svg.fonttype": "none",
    "svg.hashsalt": "aebench",
    "pdf.fonttype": 42,
}
_METADATA: dict[str, dict[str, str | None]] = {
    "pdf": {"CreationDate": None, "Creator": "aebench", "Producer": None},
    "svg": {"Date": None, "Creator": None, "Format": None, "Type": None},
    "png": {"Software": None},
}


@contextmanager
def styled() -> Iterator[None]:
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        yield


def render(draw: Callable[[], Figure], caption: str) -> dict[str, bytes]:
    """The figure with its caption under it, as the contents of a file for each suffix."""
    with styled():
        figure = draw()
        lines = _caption_lines(caption)
        write(figure, _MARGIN_PT, -2 * _MARGIN_PT, lines, va="top", color=FAINT)
        space_lines(figure)
        box = Bbox.from_extents(0, -caption_pt(caption) / 72, *figure.get_size_inches())

        def saved(suffix: str) -> bytes:
            file, metadata = io.BytesIO(), _METADATA[suffix]
            figure.savefig(file, format=suffix, dpi=_PNG_DPI, bbox_inches=box, metadata=metadata)
            return file.getvalue()

        return {suffix: saved(suffix) for suffix in _METADATA}


def space_lines(figure: Figure) -> None:
    """As `height_pt` reckons. The font's own spacing is far wider, and no style sets it."""
    for text in figure.findobj(Text):
        text.set_linespacing(LINE_PT / SMALL_PT)


def caption_pt(caption: str) -> int:
    """How much of a file's height is its caption."""
    return math.ceil(height_pt(_caption_lines(caption))) + 3 * _MARGIN_PT


def _caption_lines(caption: str) -> str:
    return wrapped(caption, WIDTH_PT - 2 * _MARGIN_PT)


def new_figure(height: float, keys: Keys = ()) -> Figure:
    """With that much room for panels, and a legend above it. A pixel is a point."""
    labels = [wrapped(label, WIDTH_PT / 2 - _KEY_PT) for _, label in keys]
    columns = _legend_columns(labels)
    legend = max(sum(height_pt(label) + 2 for label in column) for column in columns)
    figure = Figure(figsize=(WIDTH_PT / 72, (height + legend + 2 * _MARGIN_PT) / 72), dpi=72)
    FigureCanvasAgg(figure)
    if keys:
        handles = [handle for handle, _ in keys]
        figure.legend(handles, labels, loc="upper center", borderaxespad=0.2, ncols=len(columns))
    return figure


def _legend_columns(labels: Sequence[str]) -> list[list[str]]:
    """As many as fit, filled as matplotlib fills them."""
    for count in range(len(labels), 1, -1):
        columns = [list(map(str, column)) for column in np.array_split(labels, count)]
        if sum(_KEY_PT + max(map(width_pt, column)) for column in columns) <= WIDTH_PT:
            return columns
    return [list(labels)]


def panel(figure: Figure, left: float, bottom: float, right: float, height: float) -> Axes:
    """`left`, `bottom` and `right` are margins."""
    place = Bbox.from_bounds(left, bottom, WIDTH_PT - left - right, height)
    return figure.add_axes(place.transformed(figure.transFigure.inverted()).bounds)


def write(figure: Figure, x: float, y: float, text: str, **look: str) -> None:
    figure.text(x / WIDTH_PT, y / figure.bbox.height, text, dict(look))


def strokes(lines: Iterable[Sequence[Point]], **look: object) -> Line2D:
    """Many lines as one, which is drawn much faster."""
    points = [point for line in lines for point in (*line, (math.nan, math.nan))]
    return Line2D([x for x, _ in points], [y for _, y in points], **look)  # type: ignore[arg-type]


def logarithmic(axis: Axis, low: float, high: float) -> None:
    """Plain numbers, and at least two of them however short the range."""
    decades = math.log10(high / low)
    by_decades = {3.5: (1,), 2: (1, 3), 1: (1, 2, 5), -math.inf: (1, 1.5, 2, 3, 5, 7)}
    steps = next(steps for least, steps in by_decades.items() if decades > least)
    axis.axes.set(**{f"{axis.axis_name}scale": "log", f"{axis.axis_name}lim": (low, high)})  # type: ignore[attr-defined]
    axis.set_major_locator(LogLocator(subs=steps, numticks=8 if decades > 7 else 99))
    axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
    axis.set_minor_locator(NullLocator())


def name_of(entry: Entry, interface: str) -> str:
    """In lines. The caption names `interface`, and explains the signs."""
    told = entry.interface == interface or entry.design.endswith(f"@{entry.interface}")
    other = f" [{entry.interface}]" if entry.records and not told else ""
    return wrapped(f"{'★ ' * entry.own}{entry.design}{other}{signs(entry)}", NAME_PT, entry.own)


def in_parts(rows: Sequence[T], heights: Sequence[float], room: float) -> list[list[T]]:
    """About equally high parts, of which none needs more room."""
    count = math.ceil(sum(heights) / max(room - max(heights), 1)) if sum(heights) > room else 1
    starts = accumulate(heights, initial=0.0)
    numbered = zip(rows, (int(start * count / sum(heights)) for start in starts), strict=False)
    return [[row for row, _ in part] for _, part in groupby(numbered, lambda pair: pair[1])]
