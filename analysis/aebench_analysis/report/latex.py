"""Sheets as LaTeX that needs only the package booktabs."""

import re
import textwrap
import unicodedata
from collections.abc import Iterator, Sequence

from aebench_analysis.formats import one_line
from aebench_analysis.report.section import Section
from aebench_analysis.sheets import Cell, Column, Row, Sheet

_LINES_PER_FLOAT = 56
_LINE_CHARACTERS = 118  # Of \scriptsize text, in the narrowest common text block of two columns.
_LONGEST_WORD = 36  # Longer names are broken over lines.

_SIGNS = {c: f"\\{c}" for c in "#$%&_{}"} | {
    "\\": r"\textbackslash{}",
    "^": r"\^{}",
    "~": r"\~{}",
    "<": "$<$",
    ">": "$>$",
    "|": "$|$",
    '"': r'\texttt{"}',
    "`": r"\`{}",
    # After a line break these would be read as its arguments.
    "[": "{[}",
    "*": "{*}",
    "–": "--",
    "−": "$-$",
    "×": r"$\times$",
    "·": r"$\cdot$",
    "→": r"$\rightarrow$",
    "†": r"$\dagger$",
    "‡": r"$\ddagger$",
    "§": r"\S{}",
    "µ": r"$\mu$",
    "ρ": r"$\rho$",
    "²": "$^2$",
    "\N{LATIN SMALL LETTER DOTLESS I}": r"\i{}",
    "ß": r"\ss{}",
    "ø": r"\o{}",
}
_ACCENTS = dict(zip("\u0300\u0301\u0302\u0303\u0308\u0327\u030c\u030a", "`'^~\"cvr", strict=True))


def latex_text(text: str) -> str:
    """In ASCII, so that any engine and encoding takes it; other scripts become code points."""

    def written(character: str) -> str:
        letter, *accents = list(unicodedata.normalize("NFD", character))
        if character in _SIGNS or character.isascii():
            return _SIGNS.get(character, character)
        if letter.isascii() and len(accents) == 1 and accents[0] in _ACCENTS:
            return f"\\{_ACCENTS[accents[0]]}{{{letter}}}"
        return f"{{[}}U+{ord(character):04X}]"

    def word(letters: str) -> str:
        joint = r"\allowbreak{}" if len(letters) > _LONGEST_WORD else ""
        # Two hyphens are no dash.
        return "{}".join(joint.join(map(written, p)) for p in re.split("(?<=-)(?=-)", letters))

    return " ".join(map(word, one_line(text).split(" ")))


def sheet_latex(sheet: Sheet) -> str:
    """One float, or several if the rows would not fit a page."""
    widths = _prose_widths(sheet)
    specification = "".join(
        f"p{{{widths[i] / _LINE_CHARACTERS:.2f}\\linewidth}}" if i in widths else _align(column)
        for i, column in enumerate(sheet.columns)
    )
    pages = list(_pages(sheet, widths))
    lines = []
    for number, rows in enumerate(pages, 1):
        part = f" Part {number} of {len(pages)}." if len(pages) > 1 else ""
        lines += [
            r"\begin{table*}[tp]",
            f"\\caption{{{latex_text(sheet.caption + part)}}}",
            r"\smallskip\centering\scriptsize\setlength{\tabcolsep}{3pt}",
            f"\\begin{{tabular}}{{@{{}}{specification}@{{}}}}",
            r"\toprule",
            _line(list(map(_heading, sheet.columns))),
            *_body(sheet.columns, rows, widths),
            r"\bottomrule",
            r"\end{tabular}",
        ]
        if number == len(pages):
            lines += [rf"\par\smallskip{{\raggedright {latex_text(n)}\par}}" for n in sheet.notes]
        lines.append(r"\end{table*}")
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
    return "\n".join([*lines, r"\end{document}"]) + "\n"


def _align(column: Column) -> str:
    return "r" if column.kind == "number" else "l"


def _heading_lines(column: Column) -> list[str]:
    name, _, unit = column.heading.partition(" (")
    return [*textwrap.wrap(name, 12, break_long_words=False), *([f"({unit}"] if unit else [])]


def _heading(column: Column) -> str:
    return _stack(_align(column), "b", [latex_text(line) for line in _heading_lines(column)])


def _stack(alignment: str, level: str, lines: Sequence[str]) -> str:
    if len(lines) == 1:
        return lines[0]
    body = r"\\".join(lines)
    return f"\\begin{{tabular}}[{level}]{{@{{}}{alignment}@{{}}}}{body}\\end{{tabular}}"


def _prose_widths(sheet: Sheet) -> dict[int, int]:
    """In characters. Columns of prose share what the others leave, each by its need."""
    needs = [
        2
        + max(
            *map(len, _heading_lines(column)),
            *(_length(row.cells[index], column) for row in sheet.rows),
            0,
        )
        for index, column in enumerate(sheet.columns)
    ]
    prose = {
        index: need
        for index, (need, column) in enumerate(zip(needs, sheet.columns, strict=True))
        if column.kind == "prose" or need > _LONGEST_WORD
    }
    room = _LINE_CHARACTERS - sum(needs) + sum(prose.values()) - 2 * len(prose)
    weights = sum(need**0.5 for need in prose.values())
    return {i: max(10, min(need, int(room * need**0.5 / weights))) for i, need in prose.items()}


def _length(cell: Cell, column: Column) -> int:
    return (
        len(str(cell)) if column.kind == "prose" else max(len(cell.text), len(cell.detail) * 3 // 4)
    )


def _pages(sheet: Sheet, widths: dict[int, int]) -> Iterator[list[Row]]:
    page: list[Row] = []
    used = 0.0
    for row in sheet.rows:
        height = max(
            len(textwrap.wrap(str(cell), widths[i])) if i in widths else 1 + bool(cell.detail)
            for i, cell in enumerate(row.cells)
        )
        heading = 1.5 if not page or row.group != page[-1].group else 0
        if page and used + height + heading > _LINES_PER_FLOAT:
            yield page
            page, used = [], 0
        page.append(row)
        used += height + heading
    yield page


def _body(columns: Sequence[Column], rows: Sequence[Row], widths: dict[int, int]) -> Iterator[str]:
    group = None
    for row in rows:
        if row.group != group:
            group = row.group
            yield r"\midrule"
            if group:
                yield _line(
                    [rf"\multicolumn{{{len(columns)}}}{{@{{}}l}}{{\itshape {latex_text(group)}}}"]
                )
        texts = []
        for index, (cell, column) in enumerate(zip(row.cells, columns, strict=True)):
            text = latex_text(str(cell) if index in widths else cell.text)
            text = rf"\textbf{{{text}}}" if row.own and text else text
            if index in widths:
                text = rf"\raggedright {text}"
            elif cell.detail:
                text = _stack(_align(column), "t", [text, rf"\tiny {latex_text(cell.detail)}"])
            texts.append(text)
        yield _line(texts)


def _line(texts: Sequence[str]) -> str:
    r"""\raggedright takes over \\ in a cell, so rows end in the long form."""
    return " & ".join(texts) + r" \tabularnewline"
