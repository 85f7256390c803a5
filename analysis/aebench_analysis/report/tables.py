"""Tables with a row for each design."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from aebench_analysis import quantities as q
from aebench_analysis.entries import Entry, Setting, costs_of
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

    def _any(self, quantity: Quantity) -> bool:
        return any(entry.spread(quantity) for entry in self.entries)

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
        costs = costs_of(self.entries)
        caption = f"Results on {self.setting}."
        if self._any(q.FMAX):
            caption += " TAP is the least period × cycles per block × area."
        if self._any(q.POWER):
            caption += f" Throughput, of long messages, and power are at {clock}."
            caption += " Power is without glitches."
        elif self._any(q.THROUGHPUT):
            caption += f" Throughput, of long messages, is at {clock}."
        shown = costs.area, *costs.resources, q.FMAX, costs.tap, q.THROUGHPUT, q.POWER, efficiency
        return self.sheet("table", caption, figures(*shown))

    def efficiency(self) -> Sheet:
        tap_per_bit = costs_of(self.entries).tap_per_bit
        places, front = ranks(self.entries, tap_per_bit), pareto_front(self.entries)

        def rank(entry: Entry) -> Cell:
            place = places.get(entry.key)
            return Cell(str(place), place.place) if place else Cell(ABSENT)

        short = replace(q.THROUGHPUT, name=f"{SHORT_BYTES} bytes")
        columns = {
            Column("Rank"): rank,
            **figures(tap_per_bit, q.CYCLES_PER_BYTE),
            **figures(short, basis=Basis(message_bytes=SHORT_BYTES)),
            **figures(q.ENERGY),
            Column("Pareto front", "name"): lambda e: Cell("yes" if e.key in front else ""),
        }
        caption = f"Efficiency on {self.setting}."
        if places:
            caption += (
                " The rank, by TAP per bit, and the Pareto front of throughput against area are"
                " within one interface."
            )
        else:
            caption += " Without a clock there is no rank."
        if self._any(q.ENERGY):
            caption += " Energy is without glitches."
        return self.sheet("efficiency", caption, columns)

    def power(self) -> Iterator[Sheet]:
        """Interval and parts are recorded for one kind of power, so each kind has its table."""
        glitching = Basis(glitch=True)
        if self._any(q.POWER):
            beside = figures(replace(q.POWER, name="With glitches"), basis=glitching)
            yield self.sheet(
                "power",
                f"Power on {self.setting}, without glitches unless the column says so. An interval"
                " is over groups of keys, and spans those of all seeds.",
                {**_power_columns(LONG_MESSAGES), **beside},
            )
        if any(record.with_glitches for entry in self.entries for record in entry.records):
            yield self.sheet(
                "power-with-glitches",
                f"Power on {self.setting}, with glitches. An interval spans those of all seeds.",
                _power_columns(glitching),
            )


def _power_columns(basis: Basis) -> Columns:
    def interval(entry: Entry) -> Cell:
        ends = entry.power_interval_mw(basis)
        return Cell("–".join(map(digits, ends)) if ends else ABSENT)

    return {
        **figures(q.POWER, basis=basis),
        Column("95% interval (mW)"): interval,
        **figures(*q.POWER_PARTS, replace(q.POWER_10MHZ, name="At 10 MHz"), basis=basis),
    }
