"""How a sheet is cut into floats that fit the text block of a two-column page."""

import math
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from string import ascii_lowercase

from aebench_analysis.report.latex import LONGEST_WORD
from aebench_analysis.sheets import Cell, Column, Row, Sheet

# Those of `article` with `twocolumn`, the smallest of the common classes.
WIDTH_PT, _HEIGHT_PT = 469, 550
GAP_PT = 5  # Between columns.
DETAIL_PT, NOTE_PT, LEADING = 6, 7, 1.2
_CAPTION_PT, _RULES_PT = 10, 45
# A digit of Computer Modern, which is wider than Times and Libertine, at each size.
_DIGIT_PT = {10: 5.0, 8: 4.25, 7: 3.99, 6: 3.67}
_NARROW, _WIDE = set(" .,:;'!()[]-fijlt"), set("mw@%&#+=<>×−→")
_BOLD = 1.16
_LEAST_PROSE_PT, _CITATION_PT = 55, 18
_LEAST_GROUP = 3  # On average. The titles of smaller families would outweigh their rows.


@dataclass(frozen=True)
class Float:
    sheet: Sheet  # With this float's columns, rows and notes.
    size_pt: int
    widths_pt: Mapping[int, float]  # Of the columns whose cells are paragraphs.
    letters: Mapping[str, str]  # For each mark that its rows have.
    common: str  # What holds for all rows, in place of columns.


def floats(sheet: Sheet) -> list[Float]:
    """A row's marks become footnotes, and stand in the `marks` of its first cell."""
    sheet, common = _condensed(sheet)
    marks = dict.fromkeys(mark for row in sheet.rows for mark in row.cells[0].marks)
    letters = {mark: _letter(index) for index, mark in enumerate(marks)}
    size_pt = 8 if sum(_needs_pt(sheet, 8)) <= WIDTH_PT else 7
    parts = list(_across(sheet, size_pt))
    found: list[Float] = []
    for part in parts:
        notes = sheet.notes if part is parts[-1] else ()
        widths = _prose_widths_pt(part, size_pt)
        found += _down(Float(part, size_pt, widths, letters, common), notes)
    return found


def heading_lines(column: Column) -> list[str]:
    name, _, unit = (column.split[1] if column.split else column.heading).partition(" (")
    letters = max(8, len(unit) + 1, *map(len, name.split()))
    return [*textwrap.wrap(name, letters), *([f"({unit}"] if unit else [])]


def spans(columns: Sequence[Column]) -> list[tuple[str, list[int]]]:
    """Neighbours that share a heading, and each other column alone with an empty one."""
    runs = groupby(enumerate(columns), lambda item: item[1].split[0] if item[1].split else item[0])
    return [(key if isinstance(key, str) else "", [i for i, _ in run]) for key, run in runs]


def _letter(index: int) -> str:
    return ascii_lowercase[index % 26] * (1 + index // 26)


def _condensed(sheet: Sheet) -> tuple[Sheet, str]:
    """Without the columns of marks, and those of words that are the same in every row."""
    rows, kept, marking, same = sheet.rows, [0], [], []
    for index, column in list(enumerate(sheet.columns))[1:]:
        texts = {str(row.cells[index]) for row in rows}
        if any(row.cells[index].marks for row in rows):
            marking.append(index)
        elif column.kind == "name" and len(texts) == 1:
            same += [f"{column.heading}: {text}." for text in texts if text]
        else:
            kept.append(index)
    marks = [[mark for index in marking for mark in row.cells[index].marks] for row in rows]
    shared = [mark for mark in marks[0] if all(mark in each for each in marks)] if rows[1:] else []
    same += [f"Every row: {', '.join(shared)}."] * bool(shared)
    titled = not sheet.by_family or 1 < len({row.group for row in rows}) <= len(rows) / _LEAST_GROUP
    all_own = all(row.own for row in rows)  # Then none stands out.
    marked = (
        replace(
            row,
            cells=(
                replace(row.cells[0], marks=tuple(mark for mark in own if mark not in shared)),
                *row.cells[1:],
            ),
            group=row.group * titled,
            own=row.own and not all_own,
        )
        for row, own in zip(rows, marks, strict=True)
    )
    return replace(sheet, rows=tuple(marked)).with_columns(kept), " ".join(same)


def _text_pt(text: str, size_pt: int) -> float:
    def digits(character: str) -> float:
        if character in _NARROW:
            return 0.65
        if character in _WIDE or character.isupper():
            return 1.65
        return 1.02 if ord(character) < 0x180 or character == "–" else 10  # A code point.

    return _DIGIT_PT[size_pt] * sum(map(digits, text))


def _cell_pt(row: Row, index: int, size_pt: int, *, inline: bool) -> float:
    cell: Cell = row.cells[index]
    width = _text_pt(str(cell) if inline else cell.text, size_pt) * (_BOLD if row.own else 1)
    if index == 0:
        width += _text_pt("a," * len(cell.marks), DETAIL_PT) + _CITATION_PT * bool(row.citation)
    return max(width, _text_pt(cell.detail, DETAIL_PT))


def _needs_pt(sheet: Sheet, size_pt: int) -> list[float]:
    """Each column's width if nothing in it is broken, with the gap."""
    return [
        GAP_PT
        + max(
            0,
            *(_text_pt(line, size_pt) for line in heading_lines(column)),
            *(_cell_pt(row, index, size_pt, inline=column.kind == "prose") for row in sheet.rows),
        )
        for index, column in enumerate(sheet.columns)
    ]


def _breakable(sheet: Sheet, index: int) -> bool:
    cells = (row.cells[index] for row in sheet.rows)
    long = any(max(len(cell.text), len(cell.detail)) > LONGEST_WORD for cell in cells)
    return long or sheet.columns[index].kind == "prose"


def _across(sheet: Sheet, size_pt: int) -> Iterator[Sheet]:
    """A sheet that is too wide goes on in another, with the first column again."""
    least = [
        min(need, 2 * _LEAST_PROSE_PT) if _breakable(sheet, index) else need
        for index, need in enumerate(_needs_pt(sheet, size_pt))
    ]
    kept = [0]
    for _, span in spans(sheet.columns)[1:]:
        if kept[1:] and sum(least[index] for index in kept + span) > WIDTH_PT + GAP_PT:
            yield sheet.with_columns(kept)
            kept = [0]
        kept += span
    yield sheet.with_columns(kept)


def _prose_widths_pt(sheet: Sheet, size_pt: int) -> dict[int, float]:
    """Paragraphs share what the other columns leave. The neediest get what is left last."""
    needs = _needs_pt(sheet, size_pt)
    prose = sorted((i for i in range(len(needs)) if _breakable(sheet, i)), key=needs.__getitem__)
    room = WIDTH_PT + GAP_PT - 2 - sum(need for i, need in enumerate(needs) if i not in prose)
    widths = {}
    for place, index in enumerate(prose):
        share = room * needs[index] ** 0.5 / sum(needs[i] ** 0.5 for i in prose[place:])
        width = min(needs[index], max(share, _LEAST_PROSE_PT))
        widths[index], room = width - GAP_PT, room - width
    return widths


def _paragraph_pt(text: str, size_pt: int) -> float:
    return LEADING * size_pt * math.ceil(1.08 * _text_pt(text, size_pt) / WIDTH_PT) + 2


def _row_pt(row: Row, whole: Float) -> float:
    lines = (
        math.ceil(1.15 * _cell_pt(row, index, whole.size_pt, inline=True) / whole.widths_pt[index])
        if index in whole.widths_pt
        else 1 + bool(cell.detail)
        for index, cell in enumerate(row.cells)
    )
    return LEADING * whole.size_pt * max(1, *lines)


def _down(whole: Float, notes: Sequence[str]) -> Iterator[Float]:
    """Rows and then notes, as many in each float as fit a page."""
    sheet, line_pt = whole.sheet, LEADING * whole.size_pt
    heading = max(len(heading_lines(column)) + bool(column.split) for column in sheet.columns)
    room = _HEIGHT_PT - _RULES_PT - _paragraph_pt(sheet.caption, _CAPTION_PT) - heading * line_pt
    room -= _paragraph_pt("; a ".join([*whole.letters, whole.common]), NOTE_PT)
    pages: list[tuple[list[Row], list[str]]] = [([], [])]
    used, group = 0.0, None
    for row in sheet.rows:
        height, title = _row_pt(row, whole), (line_pt + 6) * bool(row.group)
        if used and used + height + title * (row.group != group) > room:
            pages.append(([], []))
            used, group = 0, None
        pages[-1][0].append(row)
        used, group = used + height + title * (row.group != group), row.group
    for note in (piece for text in notes for piece in textwrap.wrap(text, 2000)):
        if used + _paragraph_pt(note, NOTE_PT) > room:
            pages.append(([], []))
            used = 0
        pages[-1][1].append(note)
        used += _paragraph_pt(note, NOTE_PT)
    for rows, held in pages:
        marks = {mark for row in rows for mark in row.cells[0].marks}
        yield replace(
            whole,
            sheet=replace(sheet, rows=tuple(rows), notes=tuple(held)),
            letters={mark: letter for mark, letter in whole.letters.items() if mark in marks},
        )
