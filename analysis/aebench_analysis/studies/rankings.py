"""The order of our designs beside that of a paper on another technology."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from aebench_analysis.caveats import named
from aebench_analysis.entries import Entry, Spread, costs_of
from aebench_analysis.methods import cautions
from aebench_analysis.quantities import QUANTITIES, Quantity
from aebench_analysis.ranking import rank_correlation, ranks
from aebench_analysis.sheets import Cell, Column, Row, Sheet, number, with_range
from aebench_analysis.studies.plan import Ranking
from aebench_analysis.studies.published import Published


@dataclass(frozen=True)
class Orders:
    """One quantity, for the designs that have it both from us and from the paper."""

    quantity: Quantity
    entries: Sequence[Entry]  # The paper's best first.
    ours: Mapping[str, Spread]
    printed: Mapping[str, float]

    @classmethod
    def gather(cls, quantity: Quantity, entries: Sequence[Entry], paper: Published) -> "Orders":
        ours, printed = {}, {}
        for entry in entries:
            figure = paper.figure(entry.design, quantity, entry.setting.clock_mhz)
            if figure and (spread := entry.spread(quantity)):
                ours[entry.design], printed[entry.design] = spread, figure
        both = [entry for entry in entries if entry.design in ours]
        both.sort(key=lambda entry: printed[entry.design], reverse=quantity.higher_is_better)
        return cls(quantity, both, ours, printed)

    def _printed_ahead(self, one: str, other: str) -> bool:
        first, second = self.printed[one], self.printed[other]
        return first > second if self.quantity.higher_is_better else first < second

    def overtaken(self, design: str) -> list[str]:
        """Those that the paper puts ahead of it, and that it beats here by more than the noise."""
        return [
            other
            for other in (entry.design for entry in self.entries)
            if self._printed_ahead(other, design)
            and self.ours[design].beats(self.ours[other], self.quantity)
        ]

    def rows(self) -> list[Row]:
        places, rows = ranks(self.entries, self.quantity), []
        for entry in self.entries:
            design, place = entry.design, places[entry.key]
            cells = (
                Cell(named(entry)),
                number(self.printed[design]),
                number(1 + sum(self._printed_ahead(other, design) for other in self.printed)),
                with_range(self.ours[design]),
                Cell(str(place), place.place),
                Cell(", ".join(self.overtaken(design))),
            )
            rows.append(Row(cells, self.quantity.label))
        return rows

    @property
    def summary(self) -> str:
        pairs = len(list(combinations(self.entries, 2)))
        disputed = sum(len(self.overtaken(design)) for design in self.ours)
        rho = rank_correlation([(self.printed[d], self.ours[d].median) for d in self.ours])
        correlation = "" if rho is None else f"; the rank correlation is {rho:.2f}"
        return (
            f"{self.quantity.name}: the orders disagree on {disputed} of {pairs} pairs"
            f"{correlation.replace('-', '−')}."
        )


def rankings_sheet(
    name: str, caption: str, item: Ranking, paper: Published, entries: Sequence[Entry]
) -> Sheet:
    gathered = (Orders.gather(QUANTITIES[key], entries, paper) for key in item.quantities)
    orders = [order for order in gathered if order.entries[1:]]
    doubts = cautions(list({e.key: e for order in orders for e in order.entries}.values()))
    figures = map(Column, ("Published", "Published rank", "Ours", "Our rank"))
    return Sheet(
        name,
        f"{caption} Rank 1 is the best of the designs that have both figures.",
        (Column("Design", "name"), *figures, Column("Ahead of these only here", "prose")),
        tuple(row for order in orders for row in order.rows()),
        (
            *(order.summary for order in orders),
            paper.credit,
            costs_of(entries).noise.note(),
            *([f"Caution: {', '.join(doubts)}."] if doubts else []),
        ),
    )
