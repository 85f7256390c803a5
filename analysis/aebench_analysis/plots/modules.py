"""One design's area and power, by module."""

from collections.abc import Sequence

from matplotlib.figure import Figure

from aebench.record import CLOCK_TREE, Module
from aebench_analysis.formats import one_line
from aebench_analysis.plots.canvas import INK, SMALL_PT, new_figure
from aebench_analysis.sheets import digits

_ROW_IN = 0.17


def module_bars(modules: Sequence[Module], colour: str) -> Figure:
    figure = new_figure(_ROW_IN * len(modules))
    colours = [INK if module.name == CLOCK_TREE else colour for module in modules]
    sides = {
        "Area (µm²)": [module.area_um2 for module in modules],
        "Power (mW)": [module.power_mw for module in modules],
    }
    places = range(len(modules))
    for index, (label, values) in enumerate(sides.items()):
        axes = figure.add_axes((0.2 + 0.41 * index, 0, 0.37, 1))
        bars, total = axes.barh(places, values, 0.7, color=colours), sum(values) or 1
        texts = [f"{digits(value)} ({value / total:.1%})" for value in values]
        axes.bar_label(bars, texts, padding=2, fontsize=SMALL_PT)
        axes.set(xlabel=label, xlim=(0, 1.5 * max(values) or 1), ylim=(len(modules) - 0.4, -0.6))
        axes.set_yticks(places, [one_line(module.name) * (index == 0) for module in modules])
        axes.tick_params(axis="y", length=0)
    return figure
