"""Every file of a report, by its path in the report's folder."""

from collections.abc import Callable, Iterator, Sequence

from aebench_analysis.formats import frame_csv, markdown_text, sheet_csv, sheet_markdown
from aebench_analysis.frames import points_frame, to_frame
from aebench_analysis.plots.canvas import render
from aebench_analysis.report import latex
from aebench_analysis.report.page import page
from aebench_analysis.report.section import Section

PAGE = "index.html"


def report_files(
    sections: Sequence[Section], notices: Sequence[str], progress: Callable[[str], object]
) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    for section in sections:
        progress(section.folder)
        files |= {
            f"{section.folder}/{name}": text.encode() for name, text in texts(section).items()
        }
        for plot in section.plots:
            for suffix, content in render(plot.draw, plot.caption).items():
                files[f"{section.folder}/{plot.name}.{suffix}"] = content
    files[PAGE] = page(sections, notices, files).encode(errors="replace")
    files["README.md"] = _index(sections, notices).encode()
    files["report.tex"] = latex.document(sections).encode()
    return files


def texts(section: Section) -> dict[str, str]:
    found = {"README.md": "\n\n".join(_markdown(section)) + "\n"}
    for sheet in section.sheets:
        found[f"{sheet.name}.csv"] = sheet_csv(sheet)
        found[f"{sheet.name}.md"] = sheet_markdown(sheet)
        found[f"{sheet.name}.tex"] = latex.sheet_latex(sheet)
    if section.entries:
        frame = points_frame if section.has_curves else to_frame
        found["table.csv"] = frame_csv(frame(section.entries))
    if section.methods:
        found["methods.txt"] = section.methods + "\n"
        found["methods.tex"] = latex.latex_text(section.methods) + "\n"
    return found


def _markdown(section: Section) -> Iterator[str]:
    yield f"# {markdown_text(f'{section.tech}: {section.title}')}"
    yield from map(markdown_text, section.paragraphs)
    yield from (sheet_markdown(sheet).rstrip() for sheet in section.sheets)
    yield from (f"![{markdown_text(plot.caption)}]({plot.name}.png)" for plot in section.plots)
    if section.methods:
        yield from ("## Methods paragraph", markdown_text(section.methods))


def _index(sections: Sequence[Section], notices: Sequence[str]) -> str:
    lines = ["# aebench report", "", f"[{PAGE}]({PAGE}) holds all of this on one page.", ""]
    lines += [
        f"- [{markdown_text(f'{s.tech}: {s.title}')}]({s.folder}/README.md)" for s in sections
    ]
    lines += [f"\n{markdown_text(notice)}" for notice in notices]
    return "\n".join(lines) + "\n"
