"""A table, before it takes the form of CSV, Markdown, LaTeX, HTML or a terminal's."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from aebench_analysis.entries import Spread

Tone = Literal["", "good", "bad", "unsure"]
ABSENT = "–"


@dataclass(frozen=True)
class Cell:
    text: str = ""
    value: float | None = None  # For sorting and for CSV.
    detail: str = ""  # In small print: the range over seeds, for one.
    tone: Tone = ""
    marks: tuple[str, ...] = ()  # The parts of its text, where they may become footnotes.

    def __str__(self) -> str:
        return f"{self.text} ({self.detail})" if self.detail else self.text


@dataclass(frozen=True)
class Column:
    heading: str
    kind: Literal["name", "number", "prose"] = "number"
    # If a format has two rows of headings: the one that it shares with neighbours, and its own.
    split: tuple[str, str] | None = None


@dataclass(frozen=True)
class Row:
    cells: tuple[Cell, ...]
    group: str = ""  # Rows of one group follow each other, under its title.
    own: bool = False
    citation: str = ""  # Its key in the report's BibTeX file.


@dataclass(frozen=True)
class Sheet:
    name: str  # Of its files.
    caption: str
    columns: tuple[Column, ...]
    rows: tuple[Row, ...]
    notes: tuple[str, ...] = ()
    by_family: bool = False  # Its groups only order the rows, which can be read without them.

    def without_empty_columns(self) -> "Sheet":
        kept = [
            index
            for index in range(len(self.columns))
            if any(row.cells[index].text not in ("", ABSENT) for row in self.rows)
        ]
        return self.with_columns(kept)

    def with_columns(self, kept: Sequence[int]) -> "Sheet":
        rows = (replace(row, cells=tuple(row.cells[i] for i in kept)) for row in self.rows)
        return replace(self, columns=tuple(self.columns[i] for i in kept), rows=tuple(rows))


def digits(value: float) -> str:
    """Four significant digits, whole numbers as they are, and never an exponent."""
    if value == round(value):
        return f"{value:.0f}"
    size = math.floor(math.log10(abs(float(f"{value:.4g}"))))
    return f"{value:.{max(0, 3 - size)}f}"


def number(value: float | None) -> Cell:
    return Cell(ABSENT) if value is None else Cell(digits(value), value)


def as_printed(value: float | None) -> Cell:
    """A published figure keeps its own digits."""
    return Cell(ABSENT) if value is None else Cell(f"{value:g}", value)


def with_range(spread: Spread | None) -> Cell:
    if spread is None:
        return Cell(ABSENT)
    low, high = digits(spread.low), digits(spread.high)
    return Cell(digits(spread.median), spread.median, f"{low}–{high}" if low != high else "")


def times(ratio: float | None) -> Cell:
    return Cell(ABSENT) if ratio is None else Cell(f"{ratio:.3f}×", ratio)


def percent(ratio: float) -> str:
    change = 100 * (ratio - 1)
    return f"{change:+.1f}%".replace("-", "−") if round(change, 9) else "0%"


def some(names: Sequence[str]) -> str:
    """A list that is cut short if it is long."""
    return ", ".join(names[:4]) + (f" and {len(names) - 4} more" if names[4:] else "")


def listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))
