"""Sheets as LaTeX that needs only the package booktabs."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from aebench_analysis.report.bibliography import BIBLIOGRAPHY, OUR_KEY
from aebench_analysis.report.latex import latex_text
from aebench_analysis.report.latex_layout import (
    DETAIL_PT,
    GAP_PT,
    LEADING,
    NOTE_PT,
    WIDTH_PT,
    Float,
    floats,
    heading_lines,
    spans,
)
from aebench_analysis.report.section import Section
from aebench_analysis.sheets import Column, Row, Sheet

_MOST_WAITING = 8  # LaTeX holds only so many floats that it has not yet placed.
_LONGEST_IN_NOTES = 70


def sheet_latex(sheet: Sheet, label: str) -> str:
    """One float, or several if the rows or columns would not fit a page."""
    parts = floats(sheet)
    lines = []
    for number, part in enumerate(parts, 1):
        caption = sheet.caption + f" Part {number} of {len(parts)}." * (len(parts) > 1)
        lines += [
            r"\begin{table*}[tp]",
            rf"\caption{{{latex_text(caption)}}}" + rf"\label{{tab:{label}}}" * (number == 1),
            rf"\medskip\centering{_font(part.size_pt)}\setlength{{\tabcolsep}}{{{GAP_PT / 2}pt}}",
            *(_tabular(part) if part.sheet.rows else ()),
            *_notes(part),
            r"\end{table*}",
        ]
        lines += [r"\clearpage"] * (number % _MOST_WAITING == 0)
    return "\n".join(lines) + "\n"


def document(sections: Sequence[Section]) -> str:
    """All tables and methods paragraphs, to be compiled in the report's folder."""
    lines = [r"\documentclass{article}", r"\usepackage[a4paper,margin=18mm]{geometry}"]
    lines += [r"\usepackage{booktabs}", r"\begin{document}\sloppy"]
    for section in sections:
        lines.append(f"\\section{{{latex_text(f'{section.tech}: {section.title}')}}}")
        lines.append(r"\suppressfloats[t]")
        lines += [
            latex_text(text) + "\n" for text in (*section.paragraphs, section.methods) if text
        ]
        lines += [f"\\input{{{section.folder}/{sheet.name}.tex}}" for sheet in section.sheets]
        lines.append(r"\clearpage")
    lines.append(rf"\nocite{{{OUR_KEY}}}\bibliographystyle{{plain}}")
    lines.append(rf"\bibliography{{{BIBLIOGRAPHY.removesuffix('.bib')}}}")
    return "\n".join([*lines, r"\end{document}"]) + "\n"


def _font(size_pt: int) -> str:
    """Not by name, as classes differ in what they call small."""
    return rf"\fontsize{{{size_pt}}}{{{LEADING * size_pt:.1f}}}\selectfont"


def _tabular(part: Float) -> Iterator[str]:
    columns, widths = part.sheet.columns, part.widths_pt
    specification = "".join(
        f"p{{{widths[i] / WIDTH_PT:.3f}\\linewidth}}" if i in widths else _align(column)
        for i, column in enumerate(columns)
    )
    yield f"\\begin{{tabular}}{{@{{}}{specification}@{{}}}}"
    yield r"\toprule"
    if any(column.split for column in columns):
        runs = spans(columns)
        yield _line([rf"\multicolumn{{{len(run)}}}{{c}}{{{latex_text(t)}}}" for t, run in runs])
        yield "".join(rf"\cmidrule(l){{{run[0] + 1}-{run[-1] + 1}}}" for t, run in runs if t)
    yield _line([_stack(c, "b", list(map(latex_text, heading_lines(c)))) for c in columns])
    for group, rows in groupby(part.sheet.rows, lambda row: row.group):
        yield r"\midrule"
        if group:
            title = rf"\itshape {latex_text(group)}"
            yield _line([rf"\multicolumn{{{len(columns)}}}{{@{{}}l}}{{{title}}}"])
        for row in rows:
            # For an author who moves the row into another table, where its letters mean nothing.
            marks = f" % {latex_text(', '.join(row.cells[0].marks))}" * bool(row.cells[0].marks)
            yield _line([_cell(part, row, index) for index in range(len(columns))]) + marks
    yield r"\bottomrule"
    yield r"\end{tabular}"


def _cell(part: Float, row: Row, index: int) -> str:
    cell, prose = row.cells[index], index in part.widths_pt
    text = latex_text(str(cell) if prose else cell.text)
    text = rf"\textbf{{{text}}}" if row.own and text else text
    if index == 0 and cell.marks:
        text += rf"\textsuperscript{{{','.join(sorted(part.letters[m] for m in cell.marks))}}}"
    if index == 0 and (key := row.citation):
        # Without the BibTeX file, \cite would print a question mark.
        text += rf"\ifcsname b@{key}\endcsname~\cite{{{key}}}\else\nocite{{{key}}}\fi"
    if prose:
        return rf"\raggedright {text}"
    detail = [f"{_font(DETAIL_PT)} {latex_text(cell.detail)}"] * bool(cell.detail)
    return _stack(part.sheet.columns[index], "t", [text, *detail])


def _notes(part: Float) -> Iterator[str]:
    marks = (rf"\textsuperscript{{{k}}}\,{latex_text(mark)}" for mark, k in part.letters.items())
    first = ("; ".join(marks) + ". ") * bool(part.letters) + latex_text(part.common)
    notes = [first.rstrip()] * bool(first)
    if notes := notes + [latex_text(note, _LONGEST_IN_NOTES) for note in part.sheet.notes]:
        yield rf"\par\smallskip\raggedright{_font(NOTE_PT)}"
        yield from (rf"{note}\par" for note in notes)


def _align(column: Column) -> str:
    return "r" if column.kind == "number" else "l"


def _stack(column: Column, level: str, lines: Sequence[str]) -> str:
    if len(lines) < 2:
        return "".join(lines)
    body = r"\\".join(lines)
    return f"\\begin{{tabular}}[{level}]{{@{{}}{_align(column)}@{{}}}}{body}\\end{{tabular}}"


def _line(texts: Sequence[str]) -> str:
    r"""\raggedright takes over \\ in a cell, so rows end in the long form."""
    return " & ".join(texts) + r" \tabularnewline"
