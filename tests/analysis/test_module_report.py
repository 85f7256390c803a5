"""The modules of a record, in the terminal's rows and in the report."""

import pytest

from aebench.record import CLOCK_TREE, Module
from aebench_analysis import read_results
from aebench_analysis.modules import largest_modules
from aebench_analysis.plots.canvas import render
from aebench_analysis.report.contents import sections
from synthetic import write

ROWS = [
    Module(name="<b>$store$", area_um2=600, power_mw=1),
    Module(name="idle", area_um2=200, power_mw=0),
    Module(name="control", area_um2=100, power_mw=0.2),
    Module(name=CLOCK_TREE, area_um2=60, power_mw=0.8),
    Module(name="hot", area_um2=40, power_mw=2),
]


def test_the_largest_are_those_of_area_or_power_and_the_rest_is_one_row():
    rows = [(m.name, m.area_um2, m.power_mw) for m in largest_modules(ROWS, 2)]
    assert rows == [
        ("<b>$store$", 600, 1),
        ("hot", 40, 2),
        ("2 other modules", 300, 0.2),
        (CLOCK_TREE, 60, 0.8),
    ]
    assert set(largest_modules(ROWS, 3)) == set(ROWS)


def test_the_report_draws_them(tmp_path):
    write(tmp_path, "core", modules=ROWS, activity="zero-delay")
    write(tmp_path, "older")
    (section,) = sections(read_results(tmp_path))
    (plot,) = (plot for plot in section.plots if plot.name.startswith("modules"))
    assert "without glitches" in plot.caption
    area, power = plot.draw().axes
    assert [bar.get_width() for bar in area.patches] == [600, 200, 100, 40, 60]
    assert [bar.get_width() for bar in power.patches] == pytest.approx([1, 0, 0.2, 2, 0.8])
    assert b"&lt;b&gt;$store$" in render(plot.draw, plot.caption)["svg"]


def test_among_many_designs_only_own_cores_get_a_figure(tmp_path):
    for number in range(9):
        write(tmp_path, f"core{number}", modules=ROWS)
    (section,) = sections(read_results(tmp_path).marked(own="core7".__eq__, stale=lambda _: []))
    assert [plot.name for plot in section.plots if "modules" in plot.name] == ["modules-core7"]
