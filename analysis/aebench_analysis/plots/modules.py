"""One design's area and power, by module."""

from collections.abc import Sequence
from itertools import accumulate

from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from aebench.record import CLOCK_TREE, Module
from aebench_analysis.plots.canvas import AXIS_PT, INK, new_figure, panel
from aebench_analysis.plots.lettering import height_pt, width_pt, wrapped
from aebench_analysis.sheets import digits

_NAME_PT, _BAR_PT = 100, 6.4


def module_bars(modules: Sequence[Module], colour: str) -> Figure:
    names = [wrapped(module.name, _NAME_PT) for module in modules]
    heights = [height_pt(name) + 1 for name in names]
    places = [end - height / 2 for end, height in zip(accumulate(heights), heights, strict=True)]
    pitch = sum(heights) + AXIS_PT + 3
    figure = new_figure(2 * pitch)
    colours = [INK if module.name == CLOCK_TREE else colour for module in modules]
    sides = {
        "Area (µm²)": [module.area_um2 for module in modules],
        "Power (mW)": [module.power_mw for module in modules],
    }
    for bottom, (label, values) in zip((pitch, 0), sides.items(), strict=True):
        axes = panel(figure, 5 + max(map(width_pt, names)), bottom + AXIS_PT, 12, sum(heights))
        bars, total = axes.barh(places, values, _BAR_PT, color=colours), sum(values) or 1
        texts = [f"{digits(value)} ({value / total:.1%})" for value in values]
        axes.bar_label(bars, texts, padding=2)
        right = max(values) / (1 - (max(map(width_pt, texts)) - 7) / axes.bbox.width)
        axes.set(xlabel=label, xlim=(0, right or 1), ylim=(sum(heights), 0))
        axes.xaxis.set_major_locator(MaxNLocator(4, steps=[1, 2, 5, 10]))
        axes.set_yticks(places, names)
        axes.tick_params(axis="y", length=0)
    return figure
