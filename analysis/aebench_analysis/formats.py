"""Sheets as CSV and Markdown, in which names stay text."""

import re
from typing import TYPE_CHECKING

from aebench_analysis.sheets import ABSENT, Cell, Row, Sheet

if TYPE_CHECKING:
    import pandas as pd


def one_line(text: str) -> str:
    return "".join(character if character.isprintable() else " " for character in text)


def frame_csv(frame: "pd.DataFrame") -> str:
    def guarded(value: object) -> object:
        """A spreadsheet would run text that starts like a formula."""
        if not isinstance(value, str):
            return value
        text = one_line(value)
        return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text

    safe = frame.astype(object).map(lambda v: f"{v:.7g}" if _is_number(v) else guarded(v))
    return str(safe.rename(columns=guarded).to_csv(index=False, lineterminator="\n"))


def _is_number(value: object) -> bool:
    return isinstance(value, float) and value == value


def sheet_csv(sheet: Sheet) -> str:
    import pandas as pd

    def plain(cell: Cell) -> object:
        return float(cell.value) if cell.value is not None else str(cell)

    rows = [[row.group, *map(plain, row.cells)] for row in sheet.rows]
    frame = pd.DataFrame(rows, columns=["Group", *(c.heading for c in sheet.columns)], dtype=object)
    frame = frame.where(frame != ABSENT, "")
    return frame_csv(frame if any(row.group for row in sheet.rows) else frame.iloc[:, 1:])


def markdown_text(text: str) -> str:
    text = re.sub(r"([\\`*_\[\]|~$]|^#|^[+-](?= ))", r"\\\1", one_line(text).strip())
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def sheet_markdown(sheet: Sheet) -> str:
    def line(texts: list[str]) -> str:
        return "| " + " | ".join(texts) + " |"

    def shown(cell: Cell, row: Row) -> str:
        text = markdown_text(str(cell))
        return f"**{text}**" if text and (row.own or cell.tone == "bad") else text

    lines = [markdown_text(sheet.caption), ""]
    lines.append(line([markdown_text(column.heading) for column in sheet.columns]))
    lines.append(line(["---:" if column.kind == "number" else "---" for column in sheet.columns]))
    group = ""
    for row in sheet.rows:
        if row.group != group and (group := row.group):
            lines.append(line([f"*{markdown_text(group)}*", *[""] * (len(row.cells) - 1)]))
        lines.append(line([shown(cell, row) for cell in row.cells]))
    if sheet.notes:
        lines += ["", *(f"- {markdown_text(note)}" for note in sheet.notes)]
    return "\n".join(lines) + "\n"
