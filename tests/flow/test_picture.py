"""The layout's picture, from a placement that is small enough to measure."""

import pytest
from PIL import Image, ImageColor

from aebench.engine.steps import File, Steps
from aebench.probes.modules.picture import (
    CLOCK_COLOUR,
    COLOURS,
    OTHERS_COLOUR,
    PDF,
    PNG,
    draw_layout,
    legend,
    scale_um,
)
from aebench.record import CLOCK_TREE

LEF = """MACRO wide
  SIZE  20.000000 BY  10.000000 ;
END wide
MACRO narrow
  SIZE 5 BY 10 ;
END narrow
"""
DEF = """UNITS DISTANCE MICRONS 2000 ;
DIEAREA ( 0 0 ) ( 200000 200000 ) ;
COMPONENTS 4 ;
    - first wide + PLACED ( 20000 20000 ) N ;
    - second narrow + SOURCE TIMING + PLACED ( 120000 160000 ) FS ;
    - third narrow
      + FIXED ( 120000 20000 ) N ;
    - fill wide + PLACED ( 20000 100000 ) N ;
END COMPONENTS
"""
MODULES = {"first": "a $x_1$", "second": "b", "third": CLOCK_TREE}


def drawn(folder, tools):
    folder.mkdir()
    (folder / "a.lef").write_text(LEF)
    (folder / "a.def").write_text(DEF)
    files = File.at(folder / "a.def"), [File.at(folder / "a.lef")]
    groups = legend({"a $x_1$": 200, "b": 50, CLOCK_TREE: 50})
    return draw_layout(Steps(folder, tools), *files, MODULES, groups)


def test_cells_and_the_bar_are_to_scale_and_the_bytes_repeat(tmp_path, tools):
    first, second = drawn(tmp_path / "1", tools), drawn(tmp_path / "2", tools)
    assert first.files == second.files
    assert {PNG, PDF} <= first.files.keys()
    image = Image.open(first.file(PNG).path).convert("RGB")
    margin, per_um = 24, (image.width - 48) / 100
    assert image.width >= 2000

    def at(x_um, y_um):
        return image.getpixel((margin + x_um * per_um, margin + (100 - y_um) * per_um))

    white, black = (255, 255, 255), ImageColor.getrgb(CLOCK_COLOUR)
    a, b = map(ImageColor.getrgb, COLOURS[:2])
    assert [at(x, 15) for x in (9, 11, 29, 31, 62)] == [white, a, a, white, black]
    assert [at(62, y) for y in (79, 81, 89, 91)] == [white, b, b, white]
    assert at(20, 55) == white
    assert [at(x, -3) for x in (0.2, 19.8, 20.2)] == [black, black, white]


def test_small_modules_are_joined():
    areas = {f"m{size}": size for size in range(20, 10, -1)} | {CLOCK_TREE: 45}
    *large, others, tree = legend(areas)
    assert [group.colour for group in large] == list(COLOURS)
    assert (large[0].label, tree.label) == ("m20 (10.0%)", "clock tree (22.5%)")
    assert (others.label, others.colour) == ("3 other modules (18.0%)", OTHERS_COLOUR)
    assert others.modules == ("m13", "m12", "m11")
    assert legend({"big": 9999, "tiny": 1})[1].label == "tiny (<0.1%)"


@pytest.mark.parametrize(("width_um", "bar_um"), [(39, 5), (40, 10), (175, 20), (900, 200)])
def test_the_bar_has_a_round_length(width_um, bar_um):
    assert scale_um(width_um) == bar_um
