"""Our rows beside a paper's, on the technology and at the stage that it used."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import geometric_mean

from aebench_analysis import power_kinds
from aebench_analysis import quantities as q
from aebench_analysis.caveats import named
from aebench_analysis.entries import Entry, Setting, by_interface, costs_of
from aebench_analysis.marks import Marks
from aebench_analysis.methods import cautions
from aebench_analysis.quantities import QUANTITIES, Basis, Quantity
from aebench_analysis.ranking import LEAST_CORRELATED, rank_correlation, ranks
from aebench_analysis.results import Results
from aebench_analysis.sheets import (
    ABSENT,
    Cell,
    Column,
    Row,
    Sheet,
    as_printed,
    number,
    times,
    with_range,
)
from aebench_analysis.studies.published import Published
from aebench_analysis.studies.tap_split import TapSplit, mean_split, tap_split

_PER_SHEET = 2


@dataclass(frozen=True)
class Beside:
    paper: Published
    results: Results
    setting: Setting

    @property
    def _quantities(self) -> list[Quantity]:
        keys = dict.fromkeys(key for table in self.paper.tables for key in table.columns)
        return [QUANTITIES[key] for key in keys if key in QUANTITIES]

    @property
    def by_ratio(self) -> list[Quantity]:
        return [quantity for quantity in self._quantities if quantity not in self.by_rank]

    @property
    def by_rank(self) -> list[Quantity]:
        """Power at an unknown clock has no ratio. Its order is held against ours at two clocks."""
        found = [k for k in self._quantities if k.power_exponent]
        if self.paper.power_clock_stated:
            return []
        return [q.POWER, q.POWER_10MHZ, *(k for k in found if k != q.POWER)] if found else []

    @property
    def entries(self) -> list[Entry]:
        """Ours, for the paper's first table."""
        return [self.results.entry(design, self.setting) for design in self.paper.tables[0].rows]

    @cached_property
    def basis(self) -> Basis:
        designs = {design for table in self.paper.tables for design in table.rows}
        return power_kinds.common([self.results.entry(d, self.setting) for d in designs])

    def _split(self, entry: Entry) -> TapSplit | None:
        area, fmax, tap = map(entry.value, (q.AREA, q.FMAX, q.TAP))
        return (
            tap_split(self.paper, entry.design, area, fmax, tap) if area and fmax and tap else None
        )

    def _mean_split(self, entries: Sequence[Entry]) -> TapSplit | None:
        splits = list(filter(None, map(self._split, entries)))
        return mean_split(splits) if splits else None

    @property
    def tap_notes(self) -> list[str]:
        if not (split := self._mean_split(self.entries)):
            return []
        return [
            f"Over the paper's table, our TAP is {split.tap:.3f} of its TAP, as a geometric mean:"
            f" {split}. Its cycles are those that its area, Fmax and TAP imply."
        ]

    @property
    def cautions(self) -> list[str]:
        found = {c for members in by_interface(self.entries).values() for c in cautions(members)}
        return [f"Caution: {', '.join(sorted(found))}."] if found else []

    def points(
        self, entries: Sequence[Entry], quantity: Quantity
    ) -> dict[str, tuple[float, float]]:
        """The published figure and ours, for each design that has both."""
        return {
            entry.design: (printed, ours)
            for entry in entries
            if (printed := self.paper.figure(entry.design, quantity, self.setting.clock_mhz))
            and (ours := entry.value(quantity, self.basis))
        }

    def sheets(self) -> Iterator[Sheet]:
        for start in range(0, len(self.by_ratio), _PER_SHEET):
            yield self._ratios(self.by_ratio[start : start + _PER_SHEET])
        for sheet in (self._ranks(), self._agreement()):
            if sheet.rows and len(sheet.columns) > 1:
                yield sheet

    def _ratios(self, quantities: Sequence[Quantity]) -> Sheet:
        designs = dict.fromkeys(design for table in self.paper.tables for design in table.rows)
        marks = Marks([self.results.entry(design, self.setting) for design in designs])
        rows = []
        for table in self.paper.tables:
            for design in table.rows if table.clock_mhz == self.setting.clock_mhz else ():
                entry = self.results.entry(design, self.setting)
                cells = [Cell(design, detail=table.quoted.get(design, ""))]
                for quantity in quantities:
                    ours = entry.spread(quantity, self.basis)
                    printed = table.cell(design, quantity.key)
                    comparable = printed if design not in table.quoted else None
                    ratio = ours.median / comparable if ours and comparable else None
                    cells += [with_range(ours), as_printed(printed), times(ratio)]
                    if quantity == q.TAP and ratio and (split := self._split(entry)):
                        cells[-1] = replace(cells[-1], detail=split.terse)
                if any(table.cell(design, quantity.key) for quantity in quantities):
                    rows.append(Row((*cells, marks.cell(entry)), table.title))
        columns = [Column("Design", "name")]
        for quantity in quantities:
            unit = f" ({quantity.unit})" if quantity.unit else ""
            columns.append(Column(f"{quantity.name_on(self.basis)}, ours{unit}"))
            columns.append(Column(f"{quantity.name}, published{unit}"))
            columns.append(Column(f"{quantity.name}, ratio"))
        notes = [self.paper.credit]
        if q.TAP in quantities:
            notes += ["Each TAP ratio has its factors: area × cycles × period.", *self.tap_notes]
        if any(table.quoted for table in self.paper.tables):
            notes.append(
                "A core that the paper quotes has another architecture, and perhaps another"
                " technology, so it stands beside our nearest design without a ratio."
            )
        names = " and ".join(quantity.name for quantity in quantities)
        return Sheet(
            f"beside-{quantities[0].key}".replace("_", "-"),
            f"{names}: ours ({self.setting}) beside the published figures.",
            (*columns, Column("Notes", "name")),
            tuple(rows),
            (*notes, *marks.notes()),
        ).without_empty_columns()

    def _ranks(self) -> Sheet:
        rows = []
        for interface, members in by_interface(self.entries).items():
            places = [self._places(members, k) for k in self.by_rank]
            for entry in members:
                cells = [Cell(named(entry))]
                for quantity, found in zip(self.by_rank, places, strict=True):
                    printed, ours = found.get(entry.design, (Cell(ABSENT), Cell(ABSENT)))
                    cells += [ours, printed][: 1 + (quantity != q.POWER)]
                rows.append(Row(tuple(cells), f"Interface {interface}"))
        headings = []
        for quantity in self.by_rank:
            headings.append(f"{quantity.name_on(self.basis)}, our rank")
            if quantity != q.POWER:
                name = q.POWER.name if quantity == q.POWER_10MHZ else quantity.name
                headings.append(f"{name}, published rank")
        return Sheet(
            "beside-ranks",
            f"Ranks in power: ours ({self.setting}, {self.basis.kind}) beside the published."
            " The paper states no clock for its power, so there is no ratio. Rank 1 is the best"
            " of the designs that have both figures.",
            (Column("Design", "name"), *map(Column, headings)),
            tuple(rows),
            (self.paper.credit, costs_of(self.entries).noise.note(power=True), *self.cautions),
        )

    def _places(self, entries: Sequence[Entry], quantity: Quantity) -> dict[str, tuple[Cell, Cell]]:
        """The published rank and ours, among the designs that have both figures."""
        points = self.points(entries, quantity)
        ours = ranks([e for e in entries if e.design in points], quantity, self.basis)
        sign = -1 if quantity.higher_is_better else 1
        printed = {design: sign * point[0] for design, point in points.items()}
        return {
            design: (
                number(1 + sum(other < printed[design] for other in printed.values())),
                Cell(str(rank), rank.place),
            )
            for (design, _), rank in ours.items()
        }

    def _agreement(self) -> Sheet:
        rows = []
        for interface, members in by_interface(self.entries).items():
            for quantity in (*self.by_ratio, *self.by_rank):
                points = list(self.points(members, quantity).values())
                if len(points) < LEAST_CORRELATED:
                    continue
                rho = rank_correlation(points)
                mean = geometric_mean(ours / printed for printed, ours in points)
                ratio = times(mean if quantity in self.by_ratio else None)
                if quantity == q.TAP and (split := self._mean_split(members)):
                    ratio = replace(ratio, detail=str(split))
                cells = (
                    Cell(quantity.name_on(self.basis)),
                    number(len(points)),
                    Cell(ABSENT) if rho is None else Cell(f"{rho:.2f}".replace("-", "−"), rho),
                    ratio,
                )
                rows.append(Row(cells, f"Interface {interface}"))
        headings = ("Designs", "Rank correlation", "Ours over published, geometric mean")
        return Sheet(
            "beside-agreement",
            f"How far our figures ({self.setting}) agree with the published ones."
            " The rank correlation is Spearman's, of medians.",
            (Column("Quantity", "name"), *map(Column, headings)),
            tuple(rows),
            (self.paper.credit, *self.tap_notes, *self.cautions),
        )
