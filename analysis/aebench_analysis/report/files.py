"""Every file of a report, by its path in the report's folder."""

from collections.abc import Callable, Sequence

from aebench_analysis.families import Families
from aebench_analysis.formats import frame_csv, sheet_csv, sheet_markdown
from aebench_analysis.frames import points_frame, to_frame
from aebench_analysis.plots.canvas import render
from aebench_analysis.report.bibliography import BIBLIOGRAPHY, bibliography
from aebench_analysis.report.latex import latex_text
from aebench_analysis.report.latex_figures import figure_latex
from aebench_analysis.report.latex_tables import document, sheet_latex
from aebench_analysis.report.markdown import README, index_page, section_page
from aebench_analysis.report.section import Section
from aebench_analysis.site import PAGE, site_files


def report_files(
    sections: Sequence[Section],
    families: Families,
    notices: Sequence[str],
    progress: Callable[[str], object],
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
    files[README] = index_page(sections, notices, f"[{PAGE}]({PAGE}) opens the site.").encode()
    files["report.tex"] = document(sections).encode()
    files[BIBLIOGRAPHY] = bibliography(e for section in sections for e in section.entries).encode()
    return files | site_files(sections, families, notices, files.keys())


def texts(section: Section) -> dict[str, str]:
    found = {README: section_page(section, section.plots)}
    for sheet in section.sheets:
        found[f"{sheet.name}.csv"] = sheet_csv(sheet)
        found[f"{sheet.name}.md"] = sheet_markdown(sheet)
        found[f"{sheet.name}.tex"] = sheet_latex(sheet, f"{section.folder}-{sheet.name}")
    for plot in section.plots:
        found[f"{plot.name}-figure.tex"] = figure_latex(plot, section.folder)
    if section.entries:
        frame = points_frame if section.has_curves else to_frame
        found["table.csv"] = frame_csv(frame(section.entries))
    if section.methods:
        found["methods.txt"] = section.methods + "\n"
        found["methods.tex"] = latex_text(section.methods) + "\n"
    return found
