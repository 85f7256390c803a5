"""A report's pages for a repository's browser."""

from collections.abc import Iterable, Sequence

from aebench_analysis.formats import markdown_text, sheet_markdown
from aebench_analysis.report.section import Plot, Section

README = "README.md"


def section_page(section: Section, plots: Iterable[Plot]) -> str:
    """The PNG files of `plots` lie beside it."""
    parts = [f"# {_title(section)}", *map(markdown_text, section.paragraphs)]
    parts += [sheet_markdown(sheet).rstrip() for sheet in section.sheets]
    parts += [f"![{markdown_text(plot.caption)}]({plot.name}.png)" for plot in plots]
    if section.methods:
        parts += ["## Methods paragraph", markdown_text(section.methods)]
    return "\n\n".join(parts) + "\n"


def index_page(sections: Sequence[Section], notices: Sequence[str], opening: str) -> str:
    """`opening` is Markdown."""
    links = "\n".join(f"- [{_title(section)}]({section.folder}/{README})" for section in sections)
    return "\n\n".join(["# aebench report", opening, links, *map(markdown_text, notices)]) + "\n"


def _title(section: Section) -> str:
    return markdown_text(f"{section.tech}: {section.title}")
