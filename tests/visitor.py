"""Builds a site of made-up records, and uses it as a visitor does."""

from PIL import Image
from playwright.sync_api import expect

from aebench.cli.studies import study_to_report
from aebench_analysis import read_results
from aebench_analysis.families import Families
from aebench_analysis.report.contents import sections
from aebench_analysis.report.files import texts
from aebench_analysis.report.folder import replace_files
from aebench_analysis.site import site_files
from synthetic import ALGORITHM, write

ODD = "=1+<img src=x onerror=document.title=1></script><b>&amp;\"'%{x}$a^$%41#?,--~\\|[中]"
PICTURE = b'<svg xmlns="http://www.w3.org/2000/svg" width="60" height="40"/>'
PATIENCE_MS = 120_000


def write_records(folder):
    """At `route`, the front of throughput against area is small, flawed, fast and twin."""

    def routed(design, **changes):
        return write(folder, design, stage="route", **changes)

    modules = [
        {"name": "<b>store", "area_um2": 750, "power_mw": 1},
        {"name": "round", "area_um2": 250, "power_mw": 3},
    ]
    path = [{"pin": f"<i>{n}/Y", "cell": "nand", "arrival_ns": 0.25 * n} for n in (1, 2)]
    weak = ALGORITHM | {"key_bits": 80, "tag_bits": 64}
    extras = {"modules": modules, "critical_path": path, "algorithm": weak, "group": "light"}
    small = routed("small", area=5, cycles=40, built_in=True, **extras)
    Image.new("RGB", (900, 600), "teal").save(small.with_suffix(".png"))
    for seed, area in [(1, 19.9), (2, 20.1)]:
        routed("fast", area=area, fmax=400, seed=seed)
    routed("twin", area=20.2, fmax=388)
    resistant = ALGORITHM | {"misuse_resistant": True}
    routed("slow", area=100, fmax=100, activity="zero-delay", algorithm=resistant)
    source = {"authors": ["Ada <b>Author"], "address": "https://example.org/c", "commit": "ab" * 20}
    routed("flawed", area=12, checks={"waived": ["stalls"]}, source=source, built_in=False)
    source = {"authors": [ODD], "address": "javascript:document.title=1"}
    other = {"flow_sha256": "x"}
    routed(ODD, area=30, group=ODD, source=source, built_in=False, provenance=other)
    routed("__proto__", area=40, algorithm=None, shares=2)
    routed("broken", error=f"{ODD}\nsecond line")
    routed("with-io", area=2, fmax=900, interface="lwc")

    write(folder, "small", area=4, built_in=True)
    write(folder, "small", area=3, clock=10, sweep={"point": 1, "points": 2}, built_in=True)
    write(folder, "small", area=6, clock=300, sweep={"point": 2, "points": 2}, built_in=True)
    write(folder, "unrouted", area=7)
    write(folder, "small", tech="ecp5", stage="route", luts=1234, fmax=80, built_in=True)
    write(folder, "small", tech="xc6v", luts=999, built_in=True)
    write(folder, "scream10", tech="nangate45")
    write(folder, "scream10@pipe2", tech="nangate45", fmax=100)
    stale = {"slow": ["RTL"], "twin": ["flow"]}
    return read_results(folder).marked(own=ODD.__eq__, stale=lambda r: stale.get(r.design, []))


def write_site(results, folder, with_downloads=True):
    """Drawing the report's figures would take long, so each is the same blank picture."""
    found = sections(results, [study_to_report("pipelining")])
    files = {"references.bib": b"@misc{}"}
    for section in found if with_downloads else ():
        files |= {f"{section.folder}/{n}": text.encode() for n, text in texts(section).items()}
        files |= {f"{section.folder}/{plot.name}.svg": PICTURE for plot in section.plots}
    folder.mkdir()
    replace_files(folder, files | site_files(found, Families(results.entries, {}), [], files))
    return folder


class Visitor:
    """`faults` gathers the page's errors, and its requests for anything but the site's files."""

    def __init__(self, page, root):
        self.page, self.root, self.faults = page, root, []
        expect.set_options(timeout=PATIENCE_MS)
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: self.faults.append(error.message))
        page.on("console", lambda said: said.type == "error" and self.faults.append(said.text))
        page.on("request", self._check)

    def _check(self, request):
        if not request.url.startswith((self.root, "data:", "blob:")):
            self.faults.append(request.url)

    def open(self, fragment):
        self.page.goto(f"{self.root}/index.html#/{fragment}")
        return self.settled()

    def settled(self):
        """Waits for the view and its plots."""
        self.page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        expect(self.page.locator("[aria-busy=true]:not([hidden])")).to_have_count(0)
        return self

    def click(self, name, role="button"):
        self.page.get_by_role(role, name=name, exact=True).first.click()
        return self.settled()

    def enter(self, label, text):
        self.page.get_by_label(label, exact=True).fill(text)
        return self.settled()

    def choose(self, label, option):
        self.page.get_by_label(label, exact=True).select_option(label=option)
        return self.settled()

    def press(self, key):
        self.page.keyboard.press(key)
        return self.settled()

    def back(self):
        self.page.go_back()
        return self.settled()

    def save(self, form, beside):
        """The text of the file that a button of a toolbar gives."""
        with self.page.expect_download() as download:
            self.page.locator(".toolbar", has_text=beside).get_by_text(form, exact=True).click()
        return download.value.path().read_text("utf-8")

    def texts(self, selector):
        return [" ".join(text.split()) for text in self.page.locator(selector).all_inner_texts()]

    def card(self, title):
        (text,) = self.texts(f".card:has(> h2:text-is('{title}'))")
        return text

    @property
    def text(self):
        return self.texts("main")[0]

    @property
    def names(self):
        return self.page.locator(".grid tbody th a").all_text_contents()

    @property
    def front(self):
        return self.page.locator(".front a").all_text_contents()

    def trace(self, condition):
        """What Plotly was given to draw."""
        return self.page.locator(".js-plotly-plot").evaluate(
            f"(plot) => plot.data.find((trace) => {condition})"
        )

    def row(self, name):
        """A design's cells, by their headings."""
        cells = self.texts(f".grid tbody tr:nth-child({self.names.index(name) + 1}) > *")
        return dict(zip(self.texts(".grid thead .dt-column-title"), cells, strict=True))
