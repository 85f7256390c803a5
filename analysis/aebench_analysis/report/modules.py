"""Where each design's area and power go."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from aebench.record import Module
from aebench_analysis import caveats
from aebench_analysis.entries import Entry
from aebench_analysis.families import Families
from aebench_analysis.modules import largest_modules
from aebench_analysis.plots.modules import module_bars
from aebench_analysis.report.section import Plot, slug
from aebench_analysis.sheets import digits

_MOST_ROWS = 8
# The page draws bars for every design. Files for a paper are too large to make for all.
_MOST_FIGURES = 8


@dataclass(frozen=True)
class Breakdown:
    rows: Sequence[Module]
    basis: str  # A sentence on which record it is, and what kind of power.

    @property
    def area_um2(self) -> float:
        return sum(row.area_um2 for row in self.rows) or 1

    @property
    def power_mw(self) -> float:
        return sum(row.power_mw for row in self.rows) or 1


def breakdown(entry: Entry) -> Breakdown | None:
    """Of the first seed that has one."""
    for record in entry.records:
        if (m := record.metrics) and m.modules:
            kind = "with glitches" if record.with_glitches else "without glitches"
            clock = f" at {digits(m.clock_mhz)} MHz" if m.clock_mhz else ""
            basis = f"Seed {record.seed}; power{clock}, {kind}."
            return Breakdown(largest_modules(m.modules, _MOST_ROWS), basis)
    return None


def module_plots(entries: Sequence[Entry], families: Families) -> Iterator[Plot]:
    """One for each design if they are few, and else for the user's own cores."""
    known = [(entry, found) for entry in entries if (found := breakdown(entry))]
    shown = [pair for pair in known if pair[0].own or len(known) <= _MOST_FIGURES]
    for entry, found in shown[:_MOST_FIGURES]:
        name = f"{entry.design}{caveats.signs(entry)}"
        caption = f"Area and power of {name} by module on {entry.setting}. {found.basis}"
        caption += " † Stale record." * bool(entry.stale) + caveats.legend([entry])
        draw = partial(module_bars, found.rows, families[entry].colour)
        yield Plot(slug("modules", entry.design), caption, draw)
