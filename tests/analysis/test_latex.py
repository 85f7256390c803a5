"""The report's LaTeX and BibTeX, as a paper takes them."""

import re
import shutil
import subprocess

import pytest

from aebench.cli.studies import study_to_report
from aebench_analysis import read_results
from aebench_analysis.plots.canvas import render
from aebench_analysis.report.bibliography import bibliography, citation_key
from aebench_analysis.report.contents import sections
from aebench_analysis.report.files import texts
from aebench_analysis.report.folder import replace_files
from aebench_analysis.report.latex_tables import document
from synthetic import ALGORITHM, write

pytestmark = pytest.mark.skipif(not shutil.which("pdflatex"), reason="no pdflatex")

ODD = "=1+<img src=x onerror=document.title=1>_&$a^$%#{}~\\|[中]"
SOURCE = {
    "authors": ["Jürgen Łoś", "CERG, George Mason University", "R&D {and} 100%"],
    "address": "https://example.org/~them/a_core%20with-a-rather-long-address#top",
    "commit": "0123456789abcdef" * 2,
    "patched": True,
}


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    """A folder of LaTeX from records with all that is awkward, and more rows than a page holds."""
    records, out = tmp_path_factory.mktemp("records"), tmp_path_factory.mktemp("report")
    for seed, area in [(1, 100), (2, 104)]:
        for stage in ("synth", "route"):
            write(records, "deoxys-ii-128-v141@two-message", stage=stage, seed=seed, area=area)
    flawed = {"waived": ["stalls", "forgeries", "waiting-host"], "not_counted": ["FIFO"]}
    write(records, "their_core", stage="route", interface="lwc", source=SOURCE, checks=flawed)
    write(records, "other", stage="route", source={"address": "https://example.org/~a/b_c"})
    write(records, "siv", stage="route", algorithm=ALGORITHM | {"misuse_resistant": True})
    write(records, ODD, stage="route", group="[*</script>", provenance={"flow_sha256": "x"})
    write(records, "broken", stage="route", error=f"{ODD}\nsecond line")
    for n in range(70):
        write(records, f"core-{n}", group=f"group {n % 9}", fmax=900, cycles=1 + n % 3)
    write(records, "plain", activity="zero-delay")
    for design in ("scream10", "scream10@pipe2", "aes-128", "gcm-aes128"):
        write(records, design, tech="nangate45")
    results = read_results(records).marked(own=ODD.__eq__, stale=lambda record: ["RTL"])
    found = sections(results, [study_to_report(name) for name in ("survey", "pipelining")])
    files = {f"{s.folder}/{n}": t for s in found for n, t in texts(s).items() if n.endswith(".tex")}
    files |= {"report.tex": document(found), "references.bib": bibliography(results.entries)}
    replace_files(out, {name: text.encode("ascii") for name, text in files.items()})
    return out


def compiled(folder, name):
    """The log, of a run in which all fits its page."""
    command = ["pdflatex", "-halt-on-error", "-interaction=batchmode", name]
    status = subprocess.run(command, cwd=folder, capture_output=True, check=False).returncode
    log = (folder / f"{name}.log").read_text(errors="replace")
    assert status == 0, log[-3000:]
    assert not re.findall("Overfull.*|Float too large.*|Missing character.*", log)
    return log


def test_every_table_fits_a_two_column_page(report):
    tables = sorted(path for path in report.glob("*/*.tex") if "table*" in path.read_text())
    body = "".join(f"\\input{{{path.relative_to(report)}}}\\clearpage\n" for path in tables)
    preamble = r"\documentclass[twocolumn]{article}\usepackage{booktabs}"
    (report / "paper.tex").write_text(rf"{preamble}\begin{{document}}{body}\end{{document}}")
    compiled(report, "paper")
    text = (report / "sky130hd-synth/table.tex").read_text()
    assert text.count("Every row: stale.") == text.count(r"\begin{table*}") > 1
    assert sorted(map(int, re.findall(r"^core-(\d+)", text, re.MULTILINE))) == list(range(70))


def test_a_core_beside_five_others_needs_one_float_for_each_table(tmp_path):
    names = ("mine", "ascon-aead128", "gcm-aes128", "tinyjambu-128", "gift-cofb", "xoodyak")
    for n, name in enumerate(names):
        algorithm = ALGORITHM | {"nonce_bits": 96 + 32 * (n % 2)}
        write(tmp_path, name, area=7.3 + n, fmax=613, cycles=7, algorithm=algorithm)
    (section,) = sections(read_results(tmp_path).marked(own="mine".__eq__))
    files = texts(section)
    assert [files[f"{s.name}.tex"].count(r"\begin{table*}") for s in section.sheets] == [1] * 4


def test_a_figure_fits_a_column_under_its_own_caption(tmp_path):
    write(tmp_path, ODD, checks={"waived": ["stalls"]})
    for n in range(38):
        write(tmp_path, f"core-{n}")
    (section,) = sections(read_results(tmp_path).marked(own=ODD.__eq__))
    (plot,) = (plot for plot in section.plots if plot.name == "area")
    body = texts(section)["area-figure.tex"]
    preamble = r"\documentclass[twocolumn]{article}\usepackage{graphicx}"
    paper = rf"{preamble}\graphicspath{{{{report/}}}}\begin{{document}}{body}\end{{document}}"
    picture = render(plot.draw, plot.caption)["pdf"]
    files = {"paper.tex": paper.encode("ascii"), "report/sky130hd-synth/area.pdf": picture}
    replace_files(tmp_path, files)
    (width,) = re.findall(r"Requested size: ([\d.]+)pt", compiled(tmp_path, "paper"))
    assert float(width) > 0.95 * 234
    assert r"$\star$ Own core. $\ddagger$ Fails waived tests" in body


def test_the_report_cites_an_outside_core(report):
    compiled(report, "report")
    bibtex = subprocess.run(["bibtex", "report"], cwd=report, capture_output=True, check=False)
    assert bibtex.returncode == 0, bibtex.stdout
    assert b"Warning" not in bibtex.stdout
    compiled(report, "report")
    cited = " ".join((report / "report.bbl").read_text().split())
    assert r"J{\"{u}}rgen {\L}o{\'{s}}, {CERG, George Mason University}, and" in cited
    assert "commit 0123456789ab" in cited
    table = (report / "sky130hd-route/table.tex").read_text()
    keys = re.findall(r"\\cite{(.*?)}", table)
    assert [rf"\bibitem{{{key}}}" in cited for key in keys] == [True, True]
    assert r"\url{https://example.org/~a/b_c}" in cited
    assert r"Source of their\_core: J{\"{u}}rgen" in table


def test_a_mark_stays_with_its_row(report):
    table = (report / "sky130hd-route/table.tex").read_text()
    (letters,) = re.findall(r"their\\_core\\textsuperscript{(.*?)}", table)
    meanings = dict(re.findall(r"\\textsuperscript{(\w)}\\,(.*?)(?:; |\.\\par)", table))
    marks = {meanings[letter] for letter in letters.split(",")}
    assert {"fails stalls + forgeries + waiting-host (waived)", "patched"} <= marks
    assert "Every row: stale." in table


def test_two_versions_of_a_core_are_cited_apart(tmp_path):
    for stage, commit in [("synth", "a" * 40), ("place", "a" * 40), ("route", "b" * 40)]:
        write(tmp_path, "core", stage=stage, source=SOURCE | {"commit": commit})
    entries = read_results(tmp_path).entries
    assert len(set(map(citation_key, entries))) == 2
    assert bibliography(entries).count("@misc{core:") == 2
