"""The look that all figures share, and their files."""

import io
import math
import re
import textwrap
import warnings
from collections.abc import Callable, Sequence

import matplotlib.style
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, NullLocator
from matplotlib.transforms import Bbox

from aebench_analysis.caveats import signs
from aebench_analysis.entries import Entry
from aebench_analysis.formats import one_line
from aebench_analysis.plots.compact import compact_png, compact_svg

WIDTH_IN = 7.0
INK, FAINT, ALERT = "#222222", "#666666", "#b00020"
SMALL_PT = 6
_DPI = 130

# On top of matplotlib's defaults, not of the user's matplotlibrc, so that the bytes repeat.
_STYLE = {
    "font.size": 7,
    "font.sans-serif": ["DejaVu Sans", "Arial"],
    "axes.titlesize": 7,
    "axes.linewidth": 0.6,
    "axes.axisbelow": True,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "grid.color": "#e2e2e2",
    "grid.linewidth": 0.5,
    "hatch.linewidth": 0.4,
    "legend.frameon": False,
    "text.parse_math": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "aebench",
    "pdf.fonttype": 42,
}


def render(draw: Callable[[], Figure], caption: str) -> dict[str, bytes]:
    """The figure with its caption under it, as the contents of a file for each suffix."""
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = draw()
        box = figure.get_tightbbox()
        left, bottom = figure.transFigure.inverted().transform(
            figure.dpi_scale_trans.transform((box.x0, box.y0 - 0.08))
        )
        lines = textwrap.fill(
            re.sub("(?<=[★†‡§]) ", "\N{NBSP}", one_line(caption)), int(box.width * 21)
        )
        text = figure.text(left, bottom, lines, va="top", fontsize=SMALL_PT, color=FAINT)
        extent = text.get_window_extent().transformed(figure.dpi_scale_trans.inverted())
        box = Bbox.union([box, extent]).padded(0.08)

        def saved(suffix: str, **metadata: str | None) -> bytes:
            file = io.BytesIO()
            figure.savefig(file, format=suffix, dpi=_DPI, bbox_inches=box, metadata=metadata)
            return file.getvalue()

        return {
            "pdf": saved("pdf", CreationDate=None, Creator="aebench", Producer=None),
            "svg": compact_svg(saved("svg", Date=None, Creator=None, Format=None, Type=None)),
            "png": compact_png(saved("png"), _DPI),
        }


def new_figure(height_in: float) -> Figure:
    figure = Figure(figsize=(WIDTH_IN, height_in), dpi=_DPI)
    FigureCanvasAgg(figure)
    return figure


def logarithmic(axis: Axis, low: float, high: float) -> None:
    """Plain numbers, and at least two of them however short the range."""
    decades = math.log10(high / low)
    by_decades = {3.5: (1,), 2.5: (1, 3), 1: (1, 2, 5), -math.inf: (1, 1.5, 2, 3, 5, 7)}
    steps = next(steps for least, steps in by_decades.items() if decades > least)
    axis.axes.set(**{f"{axis.axis_name}scale": "log", f"{axis.axis_name}lim": (low, high)})  # type: ignore[attr-defined]
    axis.set_major_locator(LogLocator(subs=steps, numticks=99))
    axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
    axis.set_minor_locator(NullLocator())


def legend_above(axes: Axes, items: Sequence[tuple[Artist, str]], columns: int = 5) -> None:
    handles, labels = [item[0] for item in items], [one_line(item[1]) for item in items]
    axes.legend(handles, labels, loc="lower left", bbox_to_anchor=(0, 1), ncols=columns)


def name_of(entry: Entry, interface: str) -> str:
    """The caption names `interface`, and explains the signs."""
    other = f" [{entry.interface}]" if entry.records and entry.interface != interface else ""
    return one_line(f"{'★ ' if entry.own else ''}{entry.design}{other}{signs(entry)}")
