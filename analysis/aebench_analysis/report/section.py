"""The parts of a report."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from aebench_analysis.entries import Entry, Setting
from aebench_analysis.sheets import Sheet
from aebench_analysis.studies.plan import Study

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True)
class Plot:
    name: str  # Of its files.
    caption: str
    draw: "Callable[[], Figure]"


@dataclass(frozen=True)
class Section:
    """One tab of the page, and one folder."""

    folder: str
    tech: str
    title: str
    paragraphs: tuple[str, ...] = ()
    sheets: tuple[Sheet, ...] = ()
    plots: tuple[Plot, ...] = ()
    # Only for a section whose tables have a row for each design, or for each operating point.
    entries: tuple[Entry, ...] = ()
    methods: str = ""
    setting: Setting | None = None  # Without a clock, if the section holds several.
    study: Study | None = None

    @property
    def has_curves(self) -> bool:
        return len({entry.setting for entry in self.entries}) > 1


def slug(*words: object) -> str:
    """A file name that is safe in a path, an address and LaTeX, whatever a record calls things."""
    return re.sub(r"[^a-z0-9]+", "-", "-".join(map(str, words)).lower()).strip("-")[:80] or "x"
