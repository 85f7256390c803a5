"""Tables with a row for each design."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from aebench_analysis import power_kinds, security
from aebench_analysis import quantities as q
from aebench_analysis.entries import Entry, Setting, costs_of
from aebench_analysis.families import Families
from aebench_analysis.marks import Marks
from aebench_analysis.quantities import LONG_MESSAGES, WITHOUT_GLITCHES, Basis, Quantity
from aebench_analysis.ranking import pareto_front, ranks
from aebench_analysis.report.bibliography import citation_key
from aebench_analysis.sheets import ABSENT, Cell, Column, Row, Sheet, digits, listed, with_range

Columns = Mapping[Column, Callable[[Entry], Cell]]
SHORT_BYTES = 64
_ON_FRONT = Cell("yes", marks=("on the Pareto front",))


def _reader(quantity: Quantity, basis: Basis) -> Callable[[Entry], Cell]:
    return lambda entry: with_range(entry.spread(quantity, basis))


def _column(quantity: Quantity, basis: Basis) -> Columns:
    return {Column(quantity.label_on(basis)): _reader(quantity, basis)}


@dataclass(frozen=True)
class Tables:
    entries: Sequence[Entry]
    families: Families
    setting: Setting

    @cached_property
    def _marks(self) -> Marks:
        return Marks(self.entries)

    @property
    def _clock(self) -> str:
        return self.setting.point if self.setting.clock_mhz else "each design's Fmax"

    def _any(self, quantity: Quantity) -> bool:
        bases = LONG_MESSAGES, WITHOUT_GLITCHES
        return any(entry.spread(quantity, basis) for entry in self.entries for basis in bases)

    def figures(self, *quantities: Quantity, basis: Basis = LONG_MESSAGES) -> Columns:
        """A column for each, then one for each that some entry has only without glitches."""
        kinds = [(k, b) for k in quantities for b in power_kinds.kinds(self.entries, k, basis)]
        seconds = {(k, b) for k, b in kinds if not b.glitch and (k, basis) in kinds}
        kinds.sort(key=seconds.__contains__)
        return {column: read for k, b in kinds for column, read in _column(k, b).items()}

    @property
    def power_kind(self) -> str:
        """The end of a caption."""
        if not self._any(q.POWER):
            return ""
        return f" {power_kinds.sentence(power_kinds.kinds(self.entries))}"

    def sheet(self, name: str, caption: str, columns: Columns, *notes: str) -> Sheet:
        columns = {**security.COLUMNS, **columns}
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
                citation_key(entry),
            )
            for entry in self.entries
        )
        names = Column("Design", "name"), Column("Interface", "name")
        headings = (*names, *columns, Column("Notes", "prose"))
        notes += (*security.notes(self.entries), *self._marks.notes())
        sheet = Sheet(name, caption, headings, tuple(rows), notes, by_family=True)
        return sheet.without_empty_columns()

    def overview(self) -> Sheet:
        """The survey's Table 1."""
        efficiency = replace(q.THROUGHPUT_PER_POWER, name="Efficiency")
        costs, clock = costs_of(self.entries), self._clock
        caption = f"Results on {self.setting}."
        if self._any(q.FMAX):
            caption += " TAP is the least period × cycles per block × area."
        if self._any(q.POWER):
            caption += f" Throughput, of long messages, and power are at {clock}."
            caption += self.power_kind
        elif self._any(q.THROUGHPUT):
            caption += f" Throughput, of long messages, is at {clock}."
        shown = costs.area, *costs.resources, q.FMAX, costs.tap, q.THROUGHPUT, q.POWER, efficiency
        return self.sheet("table", caption, self.figures(*shown))

    def efficiency(self) -> Sheet:
        costs = costs_of(self.entries)
        places, front = ranks(self.entries, costs.tap_per_bit), pareto_front(self.entries)

        def rank(entry: Entry) -> Cell:
            place = places.get(entry.key)
            return Cell(str(place), place.place) if place else Cell(ABSENT)

        short = replace(q.THROUGHPUT, name=f"{SHORT_BYTES} bytes")
        columns = {
            Column("Rank"): rank,
            **self.figures(costs.tap_per_bit, costs.throughput_per_area, q.CYCLES_PER_BYTE),
            **self.figures(short, basis=Basis(message_bytes=SHORT_BYTES)),
            **self.figures(q.ENERGY),
            Column("Pareto front", "name"): lambda e: _ON_FRONT if e.key in front else Cell(),
        }
        caption = f"Efficiency on {self.setting}."
        if places:
            caption += (
                " The rank, by TAP per bit, and the Pareto front of throughput against area are"
                " within one interface."
            )
        else:
            caption += " Without a clock there is no rank."
        notes = [costs.noise.note()] if places else []
        return self.sheet("efficiency", caption + self.power_kind, columns, *notes)

    def throughput(self) -> Iterator[Sheet]:
        """The kinds and lengths of input that the LWC literature reports."""
        if not self._any(q.THROUGHPUT):
            return
        columns: dict[Column, Callable[[Entry], Cell]] = {}
        for kind, quantity in q.BY_INPUT.items():
            for size in (None, *reversed(q.MESSAGE_BYTES)):
                length = f"{size} bytes" if size else "long"
                split = f"{kind} (Mbps)", f"{size} B" if size else "Long"
                column = Column(f"{kind}, {length} (Mbps)", split=split)
                columns[column] = _reader(quantity, Basis(message_bytes=size))
        caption = (
            f"Throughput on {self.setting}, at {self._clock}, by kind and length of input."
            " AD is associated data, with an empty message."
        )
        notes = [
            "Long input counts the cycles per block alone. A given length counts one whole"
            " operation, with nonce and tag, but without the set-up of a new key."
        ]
        if loading := [
            e.design for e in self.entries if e.metrics and e.metrics[0].cycles.reloads_key
        ]:
            notes.append(f"For {listed(loading)}, every operation includes loading the key.")
        yield self.sheet("throughput", caption, columns, *notes)

    def power(self) -> Iterator[Sheet]:
        """A record has its interval and its parts in one kind only, and so has the table."""
        if not self._any(q.POWER):
            return
        records = [record for entry in self.entries for record in entry.records]
        basis = Basis(glitch=any(record.with_glitches for record in records))

        def interval(entry: Entry) -> Cell:
            ends = entry.power_interval_mw(basis)
            return Cell("–".join(map(digits, ends)) if ends else ABSENT)

        columns = {
            **_column(q.POWER, LONG_MESSAGES),
            **_column(replace(q.POWER_10MHZ, name="At 10 MHz"), power_kinds.leading(self.entries)),
            **_column(q.POWER, WITHOUT_GLITCHES),
            Column(replace(q.POWER, name="95% interval").label_on(basis)): interval,
        }
        for part in q.POWER_PARTS:
            columns |= _column(part, basis)
        caption = (
            f"Power on {self.setting}, with glitches unless the column says otherwise."
            " An interval spans those of all seeds."
        )
        notes = []
        if any(r.metrics and r.metrics.glitch and not r.with_glitches for r in records):
            notes.append(
                "A record of schema 1 has its glitches from the messages of one key, and so"
                " without an interval or parts."
            )
        yield self.sheet("power", caption, columns, *notes)
