"""Writes results/report: the tables in Markdown, and the pictures that the README and docs show.

All else in a report can be made from the records, so the repository does not keep it.
"""

import re
from collections.abc import Iterable
from pathlib import Path

from aebench.cli.records import marked, read_published
from aebench.cli.studies import built_in_studies, family_titles
from aebench.errors import RequestError
from aebench_analysis import Results
from aebench_analysis.plots.canvas import render
from aebench_analysis.report.contents import sections
from aebench_analysis.report.folder import replace_files
from aebench_analysis.report.markdown import README, index_page, section_page
from scripts.fill_docs import ROOT, pages

_PICTURE = re.compile(r"results/report/([\w-]+/[\w-]+\.png)")
_OPENING = (
    "These are the tables of the published records. `make site` builds the site from the same"
    " records, with all figures and with the tables as CSV and LaTeX."
)


def report_files(results: Results, texts: Iterable[str]) -> dict[str, bytes]:
    """With the pictures that `texts` show."""
    wanted = {name for text in texts for name in _PICTURE.findall(text)}
    found = sections(results, list(built_in_studies().values()), titles=family_titles())
    files = {README: index_page(found, results.notices, _OPENING).encode()}
    for section in found:
        plots = {f"{section.folder}/{plot.name}.png": plot for plot in section.plots}
        shown = {name: plot for name, plot in plots.items() if name in wanted}
        files |= {name: render(plot.draw, plot.caption)["png"] for name, plot in shown.items()}
        files[f"{section.folder}/{README}"] = section_page(section, shown.values()).encode()
    if absent := sorted(wanted - files.keys()):
        raise RequestError(f"the docs show {', '.join(absent)}, which the records do not give.")
    return files


def main(folder: Path) -> None:
    files = report_files(marked(read_published()), (page.read_text("utf-8") for page in pages()))
    folder.mkdir(exist_ok=True)
    replace_files(folder, files)


if __name__ == "__main__":
    try:
        main(ROOT / "results/report")
    except RequestError as error:
        raise SystemExit(error) from None
