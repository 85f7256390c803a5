"""Tables with a row for each design."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from aebench_analysis import quantities as q
from aebench_analysis.entries import Entry, Setting
from aebench_analysis.families import Families
from aebench_analysis.marks import Marks
from aebench_analysis.quantities import LONG_MESSAGES, Basis, Quantity
from aebench_analysis.ranking import pareto_front, ranks
from aebench_analysis.sheets import ABSENT, Cell, Column, Row, Sheet, digits, with_range

Columns = Mapping[Column, Callable[[Entry], Cell]]
SHORT_BYTES = 64


def figures(*quantities: Quantity, basis: Basis = LONG_MESSAGES) -> Columns:
    def reader(quantity: Quantity) -> Callable[[Entry], Cell]:
        return lambda entry: with_range(entry.spread(quantity, basis))

    return {Column(quantity.label): reader(quantity) for quantity in quantities}


@dataclass(frozen=True)
class Tables:
    entries: Sequence[Entry]
    families: Families
    setting: Setting

    @cached_property
    def _marks(self) -> Marks:
        return Marks(self.entries)

    def sheet(self, name: str, caption: str, columns: Columns) -> Sheet:
        rows = (
            Row(
                (
                    Cell(entry.design),
                    Cell(entry.interface or ABSENT),
                    *(read(entry) for read in columns.values()),
                    self._marks.cell(entry),
                ),
                self.families[entry].title,
                entry.own,
            )
            for entry in self.entries
        )
        names = Column("Design", "name"), Column("Interface", "name")
        headings = (*names, *columns, Column("Notes", "prose"))
        sheet = Sheet(name, caption, headings, tuple(rows), tuple(self._marks.notes()))
        return sheet.without_empty_columns()

    def overview(self) -> Sheet:
        """The survey's Table 1."""
        efficiency = replace(q.THROUGHPUT_PER_POWER, name="Efficiency")
        clock = self.setting.point if self.setting.clock_mhz else "each design's Fmax"
        return self.sheet(
            "table",
            f"Results on {self.setting}. TAP is the least period × cycles per block × area."
            f" Throughput, of long messages, and power are at {clock}. Power is without glitches.",
            figures(q.AREA, q.FMAX, q.TAP, q.THROUGHPUT, q.POWER, efficiency),
        )

    def efficiency(self) -> Sheet:
        places, front = ranks(self.entries, q.TAP_PER_BIT), pareto_front(self.entries)

        def rank(entry: Entry) -> Cell:
            place = places.get(entry.design)
            return Cell(str(place), place.place) if place else Cell(ABSENT)

        short = replace(q.THROUGHPUT, name=f"{SHORT_BYTES} bytes")
        columns = {
            Column("Rank"): rank,
            **figures(q.TAP_PER_BIT, q.CYCLES_PER_BYTE),
            **figures(short, basis=Basis(message_bytes=SHORT_BYTES)),
            **figures(q.ENERGY),
            Column("Pareto front", "name"): lambda e: Cell("yes" if e.design in front else ""),
        }
        return self.sheet(
            "efficiency",
            f"Efficiency on {self.setting}. The rank, by TAP per bit, and the Pareto front of"
            " throughput against area are within one interface. Energy is without glitches.",
            columns,
        )

    def power(self) -> Sheet:
        def interval(entry: Entry) -> Cell:
            ends = [end for m in entry.metrics for end in m.power_interval_mw or ()]
            return Cell(f"{digits(min(ends))}–{digits(max(ends))}" if ends else ABSENT)

        columns = {
            **figures(q.POWER),
            Column("95% interval (mW)"): interval,
            **figures(*q.POWER_PARTS, replace(q.POWER_10MHZ, name="At 10 MHz")),
            **figures(replace(q.POWER, name="With glitches"), basis=Basis(glitch=True)),
        }
        return self.sheet(
            "power",
            f"Power on {self.setting}, without glitches unless the column says so. An interval is"
            " over groups of keys, and spans those of all seeds.",
            columns,
        )
