"""The picture of a routed layout: its cells, coloured by module."""

import io
import math
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from aebench.engine.steps import File, Steps, step
from aebench.engine.workspace import Workspace
from aebench.record import CLOCK_TREE
from aebench.targets.asic.implementation import AsicImplementation

if TYPE_CHECKING:
    from matplotlib.figure import Figure

PNG, PDF = "layout.png", "layout.pdf"
# Okabe and Ito's colours, which readers with any common colour blindness can tell apart.
COLOURS = ("#56b4e9", "#e69f00", "#009e73", "#f0e442", "#0072b2", "#d55e00", "#cc79a7")
CLOCK_COLOUR, OTHERS_COLOUR = "#000000", "#b4b4b4"

_WIDTH_IN, _MARGIN_IN, _LINE_IN = 3.5, 0.04, 0.13  # One column of a paper.
_DPI = 600
_LEAST_SHARE = 0.01
_STYLE = {"font.size": 6.5, "text.parse_math": False, "pdf.fonttype": 42}

Box = tuple[float, float, float, float]  # Left, bottom, width and height, in µm.


@dataclass(frozen=True)
class Group:
    """One entry of the legend."""

    label: str
    colour: str
    modules: tuple[str, ...]


def pictures(
    steps: Steps, built: AsicImplementation, modules: Mapping[str, str]
) -> dict[str, File]:
    """None before routing. `modules` gives each cell's."""
    files = built.section.files
    if "layout.gds" not in files:
        return {}
    areas = defaultdict[str, float](float)
    for instance in built.cells.instances:
        areas[modules[instance.name]] += built.library.cells[instance.cell].area_um2
    placed = files["layout.def"]
    assert isinstance(placed, File)
    drawn = draw_layout(steps, placed, built.subject.lefs, modules, legend(areas))
    return {name: drawn.file(name) for name in (PNG, PDF)}


def legend(areas: Mapping[str, float]) -> list[Group]:
    """The largest modules, the others as one, and the clock tree, each with its share."""
    total = sum(areas.values())
    ranked = sorted(areas.keys() - {CLOCK_TREE}, key=lambda name: (-areas[name], name))
    large = [name for name in ranked[: len(COLOURS)] if areas[name] >= _LEAST_SHARE * total]
    small = tuple(ranked[len(large) :])
    entries = [
        *((name, colour, (name,)) for name, colour in zip(large, COLOURS, strict=False)),
        (f"{len(small)} other modules" if small[1:] else "".join(small), OTHERS_COLOUR, small),
        (CLOCK_TREE, CLOCK_COLOUR, (CLOCK_TREE,) * (CLOCK_TREE in areas)),
    ]
    return [
        Group(f"{label} ({_percent(sum(areas[n] for n in names) / total)})", colour, names)
        for label, colour, names in entries
        if names
    ]


def _percent(share: float) -> str:
    return f"{share:.1%}" if share >= 0.0005 else "<0.1%"


@step("Draw the layout")
def draw_layout(
    work: Workspace,
    placed: File,
    lefs: Sequence[File],
    modules: Mapping[str, str],
    groups: Sequence[Group],
) -> None:
    # Only a routed run pays for importing these.
    import matplotlib.style
    from PIL import Image

    die, cells = read_boxes(placed.path.read_text(), (lef.path.read_text() for lef in lefs))
    boxes = [[cells[c] for c, module in modules.items() if module in g.modules] for g in groups]
    with matplotlib.style.context(["default", _STYLE]):
        figure, raster = _figure(die, groups, boxes), io.BytesIO()
        undated = {"CreationDate": None, "Creator": "aebench", "Producer": None}
        figure.savefig(work.folder / PDF, metadata=undated)
        figure.savefig(raster, format="png", dpi=_DPI)
    with Image.open(raster) as image:
        image.convert("RGB").save(work.folder / PNG, dpi=(_DPI, _DPI))


def read_boxes(placed: str, lefs: Iterable[str]) -> tuple[Box, dict[str, Box]]:
    """The die and each cell, from the texts of a DEF file and its LEF files."""
    macro = r"(?s)\bMACRO\s+(\S+).*?\bSIZE\s+(\S+)\s+BY\s+([\d.]+)"
    sizes = {name: (float(w), float(h)) for lef in lefs for name, w, h in re.findall(macro, lef)}
    (per_um,) = map(int, re.findall(r"UNITS DISTANCE MICRONS (\d+)", placed))
    point = r"\( (-?\d+) (-?\d+) \)"
    left, bottom, right, top = (
        int(number) / per_um for number in re.findall(rf"DIEAREA {point} {point}", placed)[0]
    )
    components = placed.partition("\nCOMPONENTS")[2].partition("END COMPONENTS")[0]
    cells = {
        name.replace("\\", ""): (int(x) / per_um, int(y) / per_um, *sizes[cell])
        for name, cell, x, y in re.findall(rf"- (\S+) (\S+)[^;(]*{point}", components)
    }
    return (left, bottom, right - left, top - bottom), cells


def scale_um(width_um: float) -> float:
    """A round length of up to a quarter of the width."""
    decade = 10.0 ** math.floor(math.log10(width_um / 4))
    return max(step * decade for step in (1, 2, 5) if step == 1 or step * decade <= width_um / 4)


def _figure(die: Box, groups: Sequence[Group], boxes: Sequence[Sequence[Box]]) -> "Figure":
    from matplotlib.collections import PolyCollection
    from matplotlib.figure import Figure
    from matplotlib.patches import Patch, Rectangle

    left, bottom, width, height = die
    longest = max(len(group.label) for group in groups)
    columns = 2 if longest <= 28 else 1
    side_in = _WIDTH_IN - 2 * _MARGIN_IN
    um_per_in = width / side_in
    below_in = _LINE_IN * (math.ceil(len(groups) / columns) + 2)
    height_in = below_in + height / um_per_in + _MARGIN_IN
    figure = Figure(figsize=(_WIDTH_IN, height_in))
    # The whole figure is in the layout's coordinates, so the bar is to scale.
    axes = figure.add_axes((0, 0, 1, 1))
    margin, line = _MARGIN_IN * um_per_in, _LINE_IN * um_per_in
    axes.set_xlim(left - margin, left + width + margin)
    axes.set_ylim(bottom - below_in * um_per_in, bottom + height + margin)
    axes.set_axis_off()

    for group, members in zip(groups, boxes, strict=True):
        shapes = PolyCollection([*map(_outline, members)], facecolors=group.colour, linewidths=0)
        shapes.set_antialiased(False)
        axes.add_collection(shapes, autolim=False)
    axes.add_patch(Rectangle((left, bottom), width, height, fill=False, linewidth=0.5))

    bar, level = scale_um(width), bottom - 0.8 * line
    axes.add_patch(Rectangle((left, level - line / 8), bar, line / 4, color="black", linewidth=0))
    axes.text(left + bar + line / 3, level, f"{bar:g} µm", va="center_baseline")
    size = f"Die of {width:.0f} × {height:.0f} µm; shares of cell area"
    axes.text(left + width, level, size, ha="right", va="center_baseline")
    axes.legend(
        [Patch(facecolor=group.colour) for group in groups],
        [group.label for group in groups],
        loc="upper left",
        bbox_to_anchor=(left, bottom - 1.7 * line),
        bbox_transform=axes.transData,
        ncols=columns,
        fontsize=min(6.5, 370 / longest),
        frameon=False,
        borderpad=0,
        borderaxespad=0,
        labelspacing=0.4,
        handlelength=1,
        handletextpad=0.5,
        columnspacing=1.2,
    )
    return figure


def _outline(box: Box) -> list[tuple[float, float]]:
    """A little smaller than the cell, so that neighbours can be told apart."""
    left, bottom, width, height = box
    right, top = left + width - height / 16, bottom + height - height / 16
    return [(left, bottom), (right, bottom), (right, top), (left, top)]
