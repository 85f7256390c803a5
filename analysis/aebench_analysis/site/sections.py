"""Studies and the other sections that the site shows as they are, and every section's files."""

from collections import Counter
from collections.abc import Mapping

from aebench_analysis.report.section import Section
from aebench_analysis.sheets import Sheet
from aebench_analysis.site import glossary
from aebench_analysis.site.catalogue import Catalogue, Data

# The ending of each file's name, by what the link calls it.
_TABLE_FORMS = {"CSV": ".csv", "LaTeX": ".tex", "Markdown": ".md"}
_PLOT_FORMS = {"PDF": ".pdf", "SVG": ".svg", "PNG": ".png", "LaTeX": "-figure.tex"}
_TEXT_FORMS = {"Text": ".txt", "LaTeX": ".tex"}


def downloads(section: Section, catalogue: Catalogue) -> Data:
    """Those files that exist, for each table, each figure and the methods text."""

    def item(name: str, caption: str, forms: Mapping[str, str]) -> Data:
        paths = {form: f"{section.folder}/{name}{ending}" for form, ending in forms.items()}
        files = {form: path for form, path in paths.items() if path in catalogue.downloads}
        return {"name": name, "caption": caption, "files": files}

    return {
        "tables": [item(sheet.name, sheet.caption, _TABLE_FORMS) for sheet in section.sheets],
        "plots": [item(plot.name, plot.caption, _PLOT_FORMS) for plot in section.plots],
        "methods": item("methods", "The methods paragraph.", _TEXT_FORMS),
    }


def section_data(section: Section, catalogue: Catalogue) -> Data:
    return {
        "paragraphs": section.paragraphs,
        "sheets": [_sheet(sheet) for sheet in section.sheets],
        "methods": section.methods,
        "downloads": downloads(section, catalogue),
    }


def summary(section: Section) -> Data:
    """For the list of studies."""
    study, setting = section.study, section.setting
    cells = [row.cells[-1] for s in section.sheets if s.name == "claims" for row in s.rows]
    verdicts = Counter((cell.text, cell.tone) for cell in cells)
    return {
        "id": section.folder,
        "study": study and study.name,
        "title": study.title if study else f"{section.tech}: {section.title}",
        "where": f"{setting.library}, {setting.stage}" if study and setting else "",
        "tech": section.tech,
        "stage": setting and setting.stage,
        "credit": study.published.credit if study and study.published else "",
        "cautions": [cell.detail for cell in cells if cell.detail],
        "verdicts": [
            {"text": text, "tone": tone, "count": count, "meaning": glossary.VERDICTS.get(text, "")}
            for (text, tone), count in sorted(verdicts.items(), key=_good_to_bad)
        ],
    }


def _good_to_bad(verdict: tuple[tuple[str, str], int]) -> tuple[bool, bool, str]:
    (text, tone), _ = verdict
    return tone != "good", tone == "bad", text


def _sheet(sheet: Sheet) -> Data:
    return {
        "name": sheet.name,
        "caption": sheet.caption,
        "columns": [{"heading": column.heading, "kind": column.kind} for column in sheet.columns],
        "rows": [
            {
                "group": row.group,
                "own": row.own,
                "cells": [{"text": c.text, "detail": c.detail, "tone": c.tone} for c in row.cells],
            }
            for row in sheet.rows
        ],
        "notes": sheet.notes,
    }
