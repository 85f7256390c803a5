"""Variants against their bases."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import geometric_mean

from aebench_analysis import caveats
from aebench_analysis.entries import Entry, Setting, Spread, costs_of
from aebench_analysis.marks import Marks
from aebench_analysis.quantities import QUANTITIES, Quantity
from aebench_analysis.results import Results
from aebench_analysis.sheets import ABSENT, Cell, Column, Row, Sheet, times, with_range
from aebench_analysis.studies.evidence import (
    BETTER,
    GLITCH_NOTE,
    NOT_ESTABLISHED,
    NOT_MEASURED,
    TIED,
    WORSE,
    Evidence,
)
from aebench_analysis.studies.plan import PairSet, Study


@dataclass(frozen=True)
class Step:
    """One quantity, from a base to its variant."""

    quantity: Quantity
    evidence: Evidence
    old: Spread | None
    new: Spread | None
    published: dict[str, float]

    @property
    def ratio(self) -> float | None:
        return self.new.median / self.old.median if self.old and self.new else None

    @property
    def verdict(self) -> Cell:
        if not (self.old and self.new):
            return Cell(NOT_MEASURED, detail=self.evidence.gaps(self.quantity), tone="unsure")
        better = self.new.beats(self.old, self.quantity)
        return self.evidence.verdict(
            TIED if self.new.ties(self.old) else BETTER if better else WORSE
        )


@dataclass(frozen=True)
class Pair:
    base: Entry
    variant: Entry
    steps: tuple[Step, ...]

    @property
    def name(self) -> str:
        """Short, for a figure. The base is left out where the variant's name implies it."""
        base, variant = self.base.design, self.variant.design
        name = variant + caveats.signs(self.base, self.variant)
        return name if base in (variant, variant.partition("@")[0]) else f"{name}\nover {base}"

    @property
    def title(self) -> str:
        return f"{self.variant.design} against {self.base.design}"


def measure_pairs(study: Study, item: PairSet, results: Results, setting: Setting) -> list[Pair]:
    def step(base: Entry, variant: Entry, quantity: Quantity) -> Step:
        evidence = Evidence.gather(item, (base, variant), quantity)
        old, new = (entry.spread(quantity, evidence.basis) for entry in (base, variant))
        published = {}
        if study.published:
            names = base.design, variant.design
            published = study.published.ratios(*names, quantity, setting.clock_mhz)
        return Step(quantity, evidence, old, new, published)

    pairs = []
    for names in item.pairs:
        base, variant = (results.entry(name, setting) for name in names)
        steps = tuple(step(base, variant, QUANTITIES[key]) for key in item.quantities)
        pairs.append(Pair(base, variant, steps))
    return pairs


def published_headings(pairs: Sequence[Pair]) -> list[str]:
    return sorted({heading for pair in pairs for step in pair.steps for heading in step.published})


def pairs_sheet(name: str, caption: str, study: Study, pairs: Sequence[Pair]) -> Sheet:
    headings = published_headings(pairs)
    rows = [
        Row(
            (
                Cell(step.quantity.label, detail=step.evidence.activity),
                with_range(step.old),
                with_range(step.new),
                times(step.ratio),
                *(times(step.published.get(heading)) for heading in headings),
                step.verdict,
            ),
            pair.title,
        )
        for pair in pairs
        for step in pair.steps
    ]
    if len(pairs) > 2:
        rows += _means(pairs, headings)
    entries = {entry.design: entry for pair in pairs for entry in (pair.base, pair.variant)}
    notes = [study.published.credit] if headings and study.published else []
    if any(row.cells[-1].text == NOT_ESTABLISHED for row in rows):
        notes.append(GLITCH_NOTE)
    noise = costs_of(list(entries.values())).noise
    notes.append(noise.note(power=any(s.evidence.on_power for p in pairs for s in p.steps)))
    marks = Marks(list(entries.values()))
    if marked := [f"{d}: {marks.cell(e)}" for d, e in entries.items() if marks.cell(e).text]:
        notes.append(f"Marks: {'; '.join(marked)}.")
    columns = (Column(heading) for heading in ("Base", "Variant", "Our ratio", *headings))
    return Sheet(
        name,
        caption,
        (Column("Quantity", "name"), *columns, Column("Verdict", "prose")),
        tuple(rows),
        (*notes, *marks.notes()),
    )


def _means(pairs: Sequence[Pair], headings: Sequence[str]) -> list[Row]:
    """Only where every pair has a ratio, and of the same kind."""

    def mean(ratios: Sequence[float | None]) -> Cell:
        return times(geometric_mean(filter(None, ratios)) if all(ratios) else None)

    rows = []
    for steps in zip(*(pair.steps for pair in pairs), strict=True):
        first = steps[0]
        if all(step.ratio and step.evidence.activity == first.evidence.activity for step in steps):
            cells = [Cell(first.quantity.name, detail=first.evidence.activity), *[Cell(ABSENT)] * 2]
            cells.append(mean([step.ratio for step in steps]))
            cells += [mean([step.published.get(heading) for step in steps]) for heading in headings]
            cells.append(Cell("" if first.evidence.established else NOT_ESTABLISHED, tone="unsure"))
            rows.append(Row(tuple(cells), f"Geometric mean of the {len(pairs)} pairs"))
    return rows
