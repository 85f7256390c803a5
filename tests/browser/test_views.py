"""What each view of the site shows, and the files that it gives."""

import csv
import io
import re
import shutil
import subprocess
from urllib.parse import quote, unquote, urlsplit
from xml.etree import ElementTree

import pytest

from visitor import ODD

RANKED = ["fast", "twin", "flawed", "small", ODD, "__proto__", "slow", "broken"]


def test_the_front_page_explains_and_leads_with_the_routed_results(user):
    user.open("")
    assert user.texts("h2.large") == ["Routed on sky130hd"]
    assert "Proved equal to the RTL: 8 of 8. Failing a waived test: 1 of 8. Stale," in user.text
    assert user.names == RANKED
    least, highest, *_ = user.texts(".tile")
    assert least == "Least area 5 kGE small Key of 80 bits."
    assert re.fullmatch("Highest throughput 5120 Mbps fast .* Tied with twin †.", highest)
    explained = [term.replace("(", "").replace(")", "") for term in user.texts(".terms dt")]
    assert explained == list(user.row("small"))

    user.click("Which is the smallest with a 128-bit key? →", "link")
    assert user.names[:2] == ["flawed", "fast"]


def test_a_row_has_its_figures_and_marks(user):
    user.open("explore")
    assert user.row("fast") == {
        "Design": "fast",
        "Rank": "1=",
        "Area kGE": "20 19.90–20.10",
        "Fmax MHz": "400",
        "Throughput Mbps": "5120",
        "TAP per bit ns·kGE": "3.906 3.887–3.926",
        "Power mW": "4",
        "Energy pJ/bit": "1.367",
        "Power without glitches mW": "4",
        "Energy without glitches pJ/bit": "1.367",
        "Security key/nonce/tag": "128/96/128",
        "Notes": "2 seeds",
    }
    slow, flawed = user.row("slow"), user.row("flawed")
    assert (slow["Power mW"], slow["Power without glitches mW"]) == ("–", "4")
    assert (slow["Design"], slow["Notes"]) == ("slow †", "stale")
    assert (flawed["Design"], flawed["Notes"]) == ("flawed ‡", "fails stalls (waived)")
    assert (user.row("broken")["Area kGE"], user.row("broken")["Notes"]) == ("–", "failed")
    user.page.get_by_text("notes on these rows").click()
    assert [note for note in user.texts(".notes li") if "Stale" in note] == [
        "Stale: a new run may give other figures. Changed since: RTL, flow."
    ]
    assert "Method B is not that of the unmarked rows" in user.text


def test_sorting_is_by_number_and_keeps_gaps_last(user):
    user.open("explore")
    by_area = ["small", "flawed", "fast", "twin", ODD, "__proto__", "slow"]
    for order in (by_area, by_area[::-1]):
        user.page.locator(".grid thead").get_by_text("Area").click()
        assert user.settled().names == [*order, "broken"]


@pytest.mark.parametrize(
    ("query", "kept"),
    [
        ("search=TW,+ada+author", {"twin", "flawed"}),
        ("min.area_kge=12&max.area_kge=20", {"flawed", "fast"}),
        ("min.throughput_16_bytes_mbps=1250", {"fast"}),
        ("min-key-bits=128&max.area_kge=12", {"flawed"}),
        ("min-tag-bits=65&passing=yes&current=yes", {"fast", ODD}),
        ("misuse-resistant=yes", {"slow"}),
        ("masked=yes", {"__proto__"}),
        (f"family=light&family={quote(ODD)}", {"small", ODD}),
        ("max.area_kge=1", set()),
    ],
)
def test_table_and_plot_follow_the_filters(user, query, kept):
    assert set(user.open(f"explore?{query}").names) == kept
    assert user.page.locator(".plot").is_visible() == bool(kept)
    assert not kept or len(user.trace("trace.hovertext")["x"]) == len(kept)


def test_nothing_is_dropped_or_ignored_in_silence(user):
    user.open("explore?max.power_mw=99&max.luts=5&min.area_kge=lots&interface=axi")
    assert user.texts(".notice") == [
        "This table has no interface “axi”, so stream is shown.",
        "Not applied: max.luts = 5: this table has no such figure ×"
        "min.area_kge = lots: that is no number ×",
        "Left out, as a filter asks for what they lack: broken, slow.",
    ]
    assert user.click("Clear all").names == RANKED
    assert "the search also finds unrouted." in user.enter("Search", "unrou").text
    for fragment in ("design?name=constructor", "explore?table=../x", "study", "toString"):
        assert user.open(fragment).texts("h1") == ["Nothing to show"]


def test_settings_and_interfaces_stay_apart(user):
    user.open("explore")
    assert user.front == ["small", "flawed", "fast", "twin"]
    assert (user.click("lwc (1)").names, user.front) == (["with-io"], ["with-io"])
    assert user.row("with-io")["Rank"] == "1"
    assert user.click("synth (2)").names == ["small", "unrouted"]
    row = user.click("ecp5").row("small")
    assert (row["Area LUTs"], row["Flip-flops"], row["Throughput Mbps"]) == ("1234", "300", "1024")
    assert not re.search("kGE|mW", user.text)
    assert "Rank" not in user.click("xc6v").row("small")
    assert user.trace("trace.hovertext")["x"] == [999]


def test_the_plot_takes_any_two_figures(user):
    user.open("explore").choose("Vertical axis", "Energy (pJ/bit)")
    assert user.front == ["small", "flawed", "fast", "twin"]
    assert "Not drawn, for lack of a figure or for a zero on a log scale: broken, slow" in user.text
    user.choose("Horizontal axis", "Fmax (MHz)")
    assert user.front == ["twin", "fast"]
    bars = user.trace("trace.error_x")
    assert bars["error_x"]["array"][bars["x"].index(400)] == pytest.approx(400 * (1.04**0.5 - 1))

    user.open("explore?search=flawed")
    user.page.locator(".plot").scroll_into_view_if_needed()
    user.page.locator(".nsewdrag").hover()
    user.page.locator(".hovertext").wait_for()
    told = user.page.locator(".hovertext").text_content()
    assert re.match("flawed ‡.*Area: 12 kGE.*Throughput: 2560 Mbps.*fails stalls", told)
    user.page.locator(".nsewdrag").click()
    user.page.locator(".readout a").click()
    assert user.settled().texts("h1") == ["flawed ‡"]


def test_a_comparison_has_ratios_and_ties(user):
    def line(figure):
        return user.texts(f".compare tr:has(th:text-is('{figure}')) td")

    user.open("explore")
    for name in ("fast", "twin", "small"):
        user.page.get_by_label(f"Compare {name}").check()
    user.click("Compare 3 designs", "link")
    assert line("Area (kGE)") == ["20 19.90–20.10", "20.20 1.01×, tied", "5 0.25×, better"]
    assert line("Throughput (Mbps)") == ["5120", "4966 0.97×, tied", "640 0.125×, worse"]

    user.click("Make baseline: small").click("Remove: twin").click("Remove: fast")
    for option in ("with-io (lwc)", "slow † (stream)"):
        user.choose("Add a design", option).click("Add")
    assert line("Area (kGE)") == ["5", "2 0.4×", "100 20×, worse"]
    assert line("Power (mW)") == ["4", "4 1×", "–"]
    assert "different interfaces" in user.text
    assert "No record on sky130hd, synth, best operating point: with-io, slow." in (
        user.click("synth (2)").text
    )


def test_a_design_has_a_page(user):
    user.open("explore").click("small", "link")
    assert user.texts(".tile")[0] == "Area 5 kGE"
    assert user.texts(".card:has(> h2:text-is('On every target')) h3") == [
        "sky130hd",
        "ecp5",
        "xc6v",
    ]
    assert "<b>store 750 (75.0%) 1 (25.0%)" in user.card("Area and power by module")
    assert "<i>2/Y nand 0.500" in user.card("Critical path")
    assert user.page.locator(".layout").evaluate("(i) => i.decode().then(() => i.naturalWidth)")
    assert "Equivalence of netlist and RTL proved" in user.card("Checks and waivers")
    assert "aebench bench small --tech sky130hd --stage route Copy" in user.card("Reproduce it")
    curve = user.trace("trace.hovertext")
    assert (curve["x"], curve["y"]) == ([10, 200, 300], [3, 4, 6])
    assert user.click("ecp5").texts(".tile")[0] == "Area 1234 LUTs"

    user.open("design?name=flawed")
    assert "Tests failed and waived stalls" in user.card("Checks and waivers")
    assert "Ada <b>Author; https://example.org/c at commit abababababab" in user.card("Source")
    assert "design.toml --tech sky130hd --stage route --fetch" in user.card("Reproduce it")
    assert "This record has no layout picture and no breakdown by module." in user.text
    assert "author = {Ada $<$b$>$Author}" in user.save("BibTeX", "Copy BibTeX")
    assert "route --seeds 2 " in user.open("design?name=fast").card("Reproduce it")
    assert "route --no-glitch " in user.open("design?name=slow").card("Reproduce it")
    assert f"{ODD} second line" in user.open("design?name=broken").card("Checks and waivers")


def test_a_study_has_its_claims_and_the_figures_behind_them(user):
    assert "does not hold: 3" in user.text
    user.click("nangate45, synth", "link")
    claim, *_ = user.texts(".claims tr:has(.bad)")
    assert re.search("scream10@pipe2 against scream10 .* −50.0% 200 to 100 MHz does not", claim)
    assert "Fmax" in user.texts(".terms dt")
    assert user.page.locator("figure img").count()
    user.click("scream10@pipe2", "link")
    assert "Inner-round pipelining (nangate45, synth)" in user.card("In studies")


def test_every_linked_file_exists(user, site):
    linked = set()
    for fragment in ("explore", "design?name=small", "study?name=nangate45-synth-pipelining"):
        links = user.open(fragment).page.locator("a:not([href^='#'], [href^=https])")
        linked |= set(links.evaluate_all("(all) => all.map((a) => a.href)"))
    paths = {site / unquote(urlsplit(link).path) for link in linked}
    assert [path for path in paths if not path.is_file()] == []
    names = {"table.csv", "claims.tex", "pareto-stream.svg", "modules-small.svg", "methods.txt"}
    assert names | {"references.bib", "licences.txt"} <= {path.name for path in paths}
    licences = (site / "site/licences.txt").read_text("utf-8")
    assert all(name in licences for name in ("Plotly", "DataTables", "jQuery", "hereby granted"))


def test_the_files_hold_what_is_shown(user):
    user.open("explore?min.area_kge=12&max.area_kge=35&sort=-area_kge&columns=area_kge,power_mw")
    rows = list(csv.DictReader(io.StringIO(user.save("CSV", "These rows"))))
    assert [(row["design"], row["area_kge"], row["marks"]) for row in rows] == [
        (f"'{ODD}", "30", "own core, method B"),
        ("twin", "20.2", "stale"),
        ("fast", "20", "2 seeds"),
        ("flawed", "12", "fails stalls (waived)"),
    ]
    assert (rows[0]["tech"], rows[0]["stage"], "fmax_mhz" in rows[0]) == (
        "sky130hd",
        "route",
        False,
    )

    drawing = ElementTree.fromstring(user.save("SVG", "This plot"))
    words = " ".join(drawing.itertext())
    for expected in (ODD, "flawed ‡", "sky130hd, route", "Area at most 35 kGE", "stale (twin)"):
        assert expected in words
    assert {element.tag.split("}")[1] for element in drawing.iter()}.isdisjoint({"img", "b", "a"})


def test_the_latex_compiles_and_fits_two_columns(user, tmp_path):
    pdflatex = shutil.which("pdflatex") or pytest.skip("no pdflatex")
    table = user.open("explore").save("LaTeX", "These rows")
    assert re.search(
        r"twin\\textsuperscript\{(\w)\} & 128/96/128 & 20.20 &.*\{\1\}\\,stale", table, re.S
    )
    everyone = "&".join(f"design={quote(name)}" for name in RANKED)
    comparison = user.open(f"compare?{everyone}").save("LaTeX", "This comparison")
    assert r"20.20, 1.01$\times$, tied" in comparison
    every_figure = user.open("design?name=fast").save("LaTeX", "All its figures")
    (tmp_path / "paper.tex").write_text(
        r"\documentclass[twocolumn]{article}\usepackage{booktabs}\begin{document}"
        rf"{table}\clearpage {comparison}\clearpage {every_figure}\end{{document}}",
        "ascii",
    )
    command = [pdflatex, "-halt-on-error", "-interaction=batchmode", "paper.tex"]
    status = subprocess.run(command, cwd=tmp_path, capture_output=True, check=False).returncode
    log = (tmp_path / "paper.log").read_text(errors="replace")
    assert status == 0, log
    assert not re.findall("Overfull.*|Float too large.*|Missing character.*", log)


def test_users_text_stays_text(user):
    def check():
        assert ODD in user.page.locator("main").text_content()
        assert not user.page.locator("img[src=x], main script, [href^=javascript]").count()

    user.open("explore").enter("Search", "onerror")
    check()
    assert user.page.locator(".textpoint").all_text_contents() == [f"{ODD} ★"]
    user.page.get_by_label(f"Compare {ODD}").check()
    user.click("Compare 1 design", "link")
    check()
    user.click(ODD, "link")
    check()
    assert user.page.title() == f"{ODD} · aebench"
    for fragment in ("designs", f"explore?search={quote(ODD)}", f"design?name=x{quote(ODD)}"):
        user.open(fragment)
        check()
    assert user.open("design?name=__proto__").texts(".tile")[0] == "Area 40 kGE"
