"""Addresses, the back button, the keyboard, small screens, a web server, and many records."""

import functools
import itertools
import random
import threading
from dataclasses import replace
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from axe_playwright_python.sync_playwright import Axe

from aebench.record import Metrics
from aebench_analysis import read_results
from aebench_analysis.ranking import pareto_front
from synthetic import metrics, write
from visitor import Visitor, write_site

VIEWS = ["", "explore?max.area_kge=50&max.luts=1&design=fast", "designs", "design?name=small"]
VIEWS += ["compare?design=fast&design=twin&design=flawed", "studies", "about"]
VIEWS += ["study?name=nangate45-synth-pipelining"]
CONTROLS = """(all) => all.map((c) => c.type === "checkbox" ? c.checked : c.value)"""


def seen(user):
    plot = user.page.locator(".js-plotly-plot")
    ranges = plot.evaluate("({layout: l}) => [l.xaxis, l.yaxis].map((a) => [a.type, a.range])")
    controls = user.page.locator("main :is(input, select)").evaluate_all(CONTROLS)
    return user.page.url, user.texts(".grid"), user.front, ranges, controls


def test_every_step_has_an_address_and_can_be_undone(user):
    page = user.page

    def zoom():
        page.locator(".plot").scroll_into_view_if_needed()
        ends = {"source_position": {"x": 20, "y": 20}, "target_position": {"x": 500, "y": 300}}
        page.locator(".nsewdrag").drag_to(page.locator(".nsewdrag"), force=True, steps=3, **ends)
        page.wait_for_url("**zoom=*")

    def add_column():
        page.get_by_text("Choose among").click()
        page.get_by_role("checkbox", name="Cycles per byte").check()

    steps = [
        lambda: page.get_by_label("Search").press_sequentially("fam"),
        lambda: user.enter("Area (kGE), at most", "25"),
        lambda: user.choose("Key bits", "≥ 128"),
        lambda: page.locator(".grid thead").get_by_text("Area").click(),
        add_column,
        lambda: page.get_by_label("Compare twin").check(),
        lambda: user.choose("Vertical axis", "Fmax (MHz)"),
        zoom,
    ]
    states = [seen(user.open("explore"))]
    for step in steps:
        step()
        states.append(seen(user.settled()))
    assert all(one[1:] != other[1:] for one, other in itertools.pairwise(states))
    assert "table=sky130hd-route&interface=stream" in states[0][0]

    page.reload()
    assert seen(user.settled()) == states.pop()
    while states:
        assert seen(user.back()) == states.pop()
    assert user.back().texts("h1") == ["Studies"]


def test_back_returns_to_the_place_on_the_page(user):
    user.open("explore").page.locator(".front").scroll_into_view_if_needed()
    top = user.settled().page.evaluate("scrollY")
    user.page.locator(".front a").first.click()
    assert (user.settled().page.evaluate("scrollY"), top > 0) == (0, True)
    assert user.back().page.evaluate("scrollY") == top


def test_a_question_is_answered_by_keyboard(user):
    def tab_to(name):
        for _ in range(90):
            user.page.keyboard.press("Tab")
            if name in user.page.evaluate(
                "((e) => e.ariaLabel ?? e.innerText)(document.activeElement)"
            ):
                return
        pytest.fail(f"the keyboard does not reach {name}")

    user.open("explore")
    tab_to("lwc")
    assert user.press("Enter").names == ["with-io"]
    assert user.page.evaluate("document.activeElement.ariaPressed") == "true"
    user.press("Shift+Tab").press("Space")
    tab_to("Area (kGE), at most")
    user.page.keyboard.type("20")
    tab_to("Fmax: Activate")
    assert user.page.get_by_role("tooltip").inner_text().startswith("The highest clock")
    assert user.press("Escape").page.get_by_role("tooltip").count() == 0
    assert user.press("Enter").names == ["fast", "flawed", "small"]
    for name in ("fast", "small"):
        tab_to(f"Compare {name}")
        user.press("Space")
    tab_to("Compare 2 designs")
    assert "0.25×, better" in user.press("Enter").text
    assert user.page.evaluate("document.activeElement.innerText") == "Compare"


@pytest.mark.parametrize("fragment", VIEWS)
def test_a_view_is_accessible_and_fits_a_phone(user, fragment):
    page, wide = user.open(fragment).page, user.page.viewport_size
    found = Axe().run(page, options={"resultTypes": ["violations"], "preload": False})
    assert not found.violations_count, found.generate_report()
    page.set_viewport_size({"width": 340, "height": 700})
    try:
        assert user.settled().page.evaluate("document.documentElement.scrollWidth") == 340
    finally:
        page.set_viewport_size(wide)


def test_the_site_works_in_a_folder_of_a_web_server(page, site):
    handler = functools.partial(SimpleHTTPRequestHandler, directory=site.parent)
    with (
        ThreadingHTTPServer(("127.0.0.1", 0), handler) as server,
        page.context.browser.new_page() as tab,
    ):
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            user = Visitor(tab, f"http://127.0.0.1:{server.server_port}/a%20report")
            assert user.open("explore?search=small").trace("trace.hovertext")["y"] == [640]
            tab.context.grant_permissions(["clipboard-read", "clipboard-write"])
            user.click("Copy link")
            assert tab.evaluate("navigator.clipboard.readText()") == tab.url
            assert user.faults == []

            tab.route("**/designs/*", lambda route: route.abort())
            assert "could not be loaded" in user.click("small", "link").text
        finally:
            server.shutdown()


def test_records_without_figures_or_without_a_table(page, tmp_path):
    write(tmp_path / "failed", "core", error="no clock")
    for point in (1, 2):
        write(tmp_path / "swept", "core", clock=10 * point, sweep={"point": point, "points": 2})
    expected = {"failed": "no clock", "swept": "20 MHz 20 10 200 256"}
    with page.context.browser.new_page() as tab:
        for name, words in expected.items():
            site = write_site(read_results(tmp_path / name), tmp_path / f"{name}-site")
            user = Visitor(tab, site.as_uri())
            assert "1 design on sky130hd" in user.open("").text
            assert "core" in user.click("Explore the results", "link").text
            assert words in user.click("core", "link").text
            assert user.faults == []


def test_2000_records_stay_responsive_and_have_the_reports_front(page, tmp_path):
    write(tmp_path / "records", "core")
    results, chance = read_results(tmp_path / "records"), random.Random(1)
    (first,) = results.entries

    def entry(number):
        area = chance.uniform(3, 40)
        figures = Metrics(**metrics(area=area, fmax=area * chance.uniform(38, 40)))
        record = first.records[0].model_copy(update={"metrics": figures})
        return replace(first, design=f"core-{number}", records=(record,))

    results = replace(results, entries=tuple(map(entry, range(2000))))
    site = write_site(results, tmp_path / "site", with_downloads=False)
    with page.context.browser.new_page() as tab:
        user = Visitor(tab, site.as_uri()).open("explore?sort=design&page=20")
        assert user.names == [f"core-{number}" for number in range(1900, 2000)]
        assert len(user.trace("trace.hovertext")["x"]) == 2000
        front = {key.design for key in pareto_front(results.entries)}
        assert len(front) > 20
        assert set(user.front) == front

        boxes = [text.bounding_box() for text in tab.locator(".textpoint").all()]
        spans = [[(b[p], b[p] + b[s]) for p, s in (("x", "width"), ("y", "height"))] for b in boxes]
        assert spans
        for one, other in itertools.combinations(spans, 2):
            assert not all(
                a[0] < b[1] - 1 and b[0] < a[1] - 1 for a, b in zip(one, other, strict=True)
            )

        # The page's own processor time, which a busy machine does not stretch.
        meter = tab.context.new_cdp_session(tab)
        meter.send("Performance.enable", {"timeDomain": "threadTicks"})

        def seconds():
            found = meter.send("Performance.getMetrics")["metrics"]
            return next(metric["value"] for metric in found if metric["name"] == "TaskDuration")

        before = seconds()
        tab.locator("#search").fill("core-1")
        user.settled()
        spent = seconds() - before
        assert user.texts(".spread h2") == ["1111 of 2000 designs"]
        assert spent < 2
        assert user.faults == []
