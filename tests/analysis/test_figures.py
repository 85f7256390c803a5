"""The figures, at the width of a paper's column."""

import itertools
import re
from random import Random

import pytest
from matplotlib.text import Text

from aebench.cli.studies import study_to_report
from aebench_analysis import read_results
from aebench_analysis.plots.canvas import render, space_lines, styled
from aebench_analysis.report.contents import sections
from synthetic import write

LONG = "a-core-whose-name-goes-on-for-longer-than-a-column-is-wide@and-a-variant"


def drawn(plot):
    """Each text that shows, with its box in points."""
    with styled():
        figure = plot.draw()
        space_lines(figure)
        figure.draw_without_rendering()
        ticks = [
            (axis, tick)
            for a in figure.axes
            for axis in (a.xaxis, a.yaxis)
            for tick in axis.majorTicks
        ]
        unused = {
            tick.label1
            for axis, tick in ticks
            if not min(axis.get_view_interval()) <= tick.get_loc() <= max(axis.get_view_interval())
        }
        texts = [
            t for t in figure.findobj(Text) if t.get_visible() and t.get_text() and t not in unused
        ]
        return figure, [(text, Text.get_window_extent(text)) for text in texts]


def flaws(plot):
    figure, texts = drawn(plot)
    found = [f"{text.get_text()} is small" for text, _ in texts if text.get_fontsize() < 7]
    page = figure.bbox.padded(0.5)
    for text, box in texts:
        if not (page.contains(*box.p0) and page.contains(*box.p1)):
            found.append(f"{text.get_text()} is cut off")
    for (one, box), (other, beside) in itertools.combinations(texts, 2):
        if box.padded(-0.1).overlaps(beside):
            found.append(f"{one.get_text()} covers {other.get_text()}")
    return found + [f"{figure.bbox.height} pt high"] * bool(figure.bbox.height > 420)


def names(plot):
    return {text.get_text().replace("\n", "") for text, _ in drawn(plot)[1]}


def plots_of(folder, own=(), studies=()):
    found = sections(read_results(folder).marked(own=own.__contains__), studies)
    return {f"{s.folder}/{plot.name}": plot for s in found for plot in s.plots}


def test_every_kind_of_figure_is_legible(tmp_path):
    modules = [{"name": name, "area_um2": 18768, "power_mw": 2} for name in (LONG, "round")]
    for stage, seed in itertools.product(("synth", "place"), (1, 2)):
        write(tmp_path, LONG, stage=stage, seed=seed, area=9 + seed, group=LONG, modules=modules)
    write(tmp_path, LONG, clock=50, area=8, group=LONG)
    write(tmp_path, "slow", area=2, cycles=7000, activity="zero-delay")
    write(tmp_path, "broken", error="DRC")
    for n, design in enumerate(("aes-128", "aes-128@unroll2", "gcm-aes128")):
        write(tmp_path, design, tech="nangate45", area=10 + 5 * n)
    plots = plots_of(tmp_path, [LONG], [study_to_report(name) for name in ("survey", "unrolling")])
    shown = {
        name: plot for name, plot in plots.items() if not re.match(r".*-place/|.*45-synth/", name)
    }
    assert {"beside", "to-place", "area-stream", "power-split"} <= {p.name for p in shown.values()}
    assert {name: found for name, plot in shown.items() if (found := flaws(plot))} == {}
    assert f"★ {LONG}" in names(plots["sky130hd-synth/pareto-stream"])


def test_a_file_is_as_wide_as_a_column(tmp_path):
    write(tmp_path, "a")
    plot = plots_of(tmp_path)["sky130hd-synth/area"]
    files = render(plot.draw, plot.caption)
    assert re.search(rb"/MediaBox \[ 0 0 234 ", files["pdf"])
    assert b"/Type3" not in files["pdf"]  # Publishers refuse such fonts.
    assert b"sky130hd, synth" in files["svg"]


def test_six_designs_on_one_spot_are_all_named(tmp_path):
    for n in range(6):
        write(tmp_path, f"mode-aes128@v{n}", area=20 + n // 2 / 10)
    write(tmp_path, "outlier", area=2, cycles=700)
    plot = plots_of(tmp_path)["sky130hd-synth/pareto-stream"]
    assert flaws(plot) == []
    assert len([name for name in names(plot) if "mode" in name]) == 6


@pytest.fixture(scope="module")
def crowd(tmp_path_factory):
    """`core-0` and `core-1` are the front, and `core-99` lies amid the others."""
    folder, random = tmp_path_factory.mktemp("records"), Random(1)
    fixed = {0: (4, 60), 1: (5, 900), 99: (20, 200)}
    for n in range(150):
        area, fmax = fixed.get(n, (random.uniform(8, 50), random.uniform(80, 500)))
        write(folder / ("first" if n < 100 else "more"), f"core-{n}", area=area, fmax=fmax)
    return folder


def test_a_crowd_names_the_front_and_own_cores(crowd):
    plot = plots_of(crowd / "first", ["core-99"])["sky130hd-synth/pareto-stream"]
    assert flaws(plot) == []
    shown = names(plot)
    assert {name for name in shown if "core-" in name} == {"core-0", "core-1", "★ core-99"}
    assert "Names are given for 3 of 100 designs." in shown


def test_rows_go_on_in_parts_of_one_scale(crowd):
    plots = plots_of(crowd / "first")
    parts = [plot for name, plot in plots.items() if name.startswith("sky130hd-synth/area")]
    assert [plot.name for plot in parts] == ["area", "area-part2", "area-part3"]
    assert [flaws(plot) for plot in parts] == [[], [], []]
    shown = [name for plot in parts for name in names(plot) if "core-" in name]
    assert sorted(shown) == sorted(f"core-{n}" for n in range(100))
    assert len({round(drawn(plot)[0].axes[0].get_xlim()[1]) for plot in parts}) == 1


def test_too_many_rows_leave_one_figure_of_the_foremost(crowd):
    results = read_results(crowd / "first", crowd / "more").marked(own="core-99".__eq__)
    (section,) = sections(results)
    (plot,) = (plot for plot in section.plots if plot.name.startswith("area"))
    shown = {name for name in names(plot) if "core-" in name}
    assert len(shown) == 30
    assert {"core-1", "★ core-99"} <= shown
    assert "30 best ranked of 150" in plot.caption
    assert len(section.sheets[0].rows) == 150
