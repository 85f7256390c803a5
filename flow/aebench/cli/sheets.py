"""The analysis's tables, as the terminal shows them."""

from rich.measure import Measurement
from rich.table import Table
from rich.text import Text

from aebench.cli.display import out
from aebench_analysis.formats import one_line
from aebench_analysis.sheets import Sheet

_STYLES = {"": "", "good": "green", "bad": "bold red", "unsure": "yellow"}
_UNLIMITED = 10_000


def show_sheet(sheet: Sheet) -> None:
    """Nothing is cut short, however narrow the terminal or a CI log."""
    out.print(one_line(sheet.caption))
    for group in dict.fromkeys(row.group for row in sheet.rows):
        table = Table(box=None)
        for column in sheet.columns:
            table.add_column(
                Text(column.heading.replace(" (", "\n(")),
                justify="right" if column.kind == "number" else "left",
            )
        for row in sheet.rows:
            if row.group == group:
                table.add_row(*(Text(one_line(str(c)), _STYLES[c.tone]) for c in row.cells))
        table.width = Measurement.get(out, out.options.update_width(_UNLIMITED), table).maximum
        out.print()
        if group:
            out.print(one_line(group), style="bold")
        out.print(table)
    out.print()
    for note in sheet.notes:
        out.print(one_line(note))
