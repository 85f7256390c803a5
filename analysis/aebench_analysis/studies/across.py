"""The ratios of a study's pairs on several targets, side by side. No figure crosses a target."""

from collections.abc import Sequence
from statistics import geometric_mean

from aebench_analysis import caveats
from aebench_analysis import quantities as q
from aebench_analysis.entries import Setting, costs_of
from aebench_analysis.results import Results
from aebench_analysis.sheets import Cell, Column, Row, Sheet, times
from aebench_analysis.studies.pairs import Pair, Step, measure_pairs
from aebench_analysis.studies.plan import PairSet, Study
from aebench_analysis.studies.targets import IN_LUTS

_IN_KGE = {in_luts: in_kge for in_kge, in_luts in IN_LUTS.items()}


def across_sheet(name: str, study: Study, item: PairSet, results: Results) -> Sheet | None:
    """Each technology takes part at the furthest stage that has all the pairs."""
    found: dict[str, tuple[Setting, list[Pair]]] = {}
    for setting in (s for s in results.settings if s.clock_mhz is None and s.tech not in found):
        entries = [results.entry(design, setting) for pair in item.pairs for design in pair]
        if all(entry.metrics for entry in entries):
            units = IN_LUTS if costs_of(entries) == q.IN_LUTS else _IN_KGE
            quantities = tuple(units.get(key, key) for key in item.quantities)
            there = item.model_copy(update={"quantities": quantities})
            found[setting.tech] = setting, measure_pairs(study, there, results, setting)
    if len(found) < 2:
        return None
    targets = [pairs for _, pairs in found.values()]
    rows = []
    for index, first in enumerate(targets[0][0].steps):
        steps = [[pair.steps[index] for pair in pairs] for pairs in targets]
        printed = [next(iter(step.published.values()), None) for step in steps[0]]
        for number, (_, variant) in enumerate(item.pairs):
            cells = (_cell(column[number]) for column in steps)
            rows.append(Row((Cell(variant), times(printed[number]), *cells), first.quantity.name))
        means = (_mean(ratios) for ratios in (printed, *([s.ratio for s in c] for c in steps)))
        rows.append(Row((Cell("Geometric mean"), *means), first.quantity.name))
    headings = ["Published", *(f"{s.tech}, {s.stage}" for s, _ in found.values())]
    notes = [
        "Area is in LUTs on an FPGA, and in kGE on an ASIC. Where a paper has several measures of"
        " area, its first is shown."
    ]
    notes += [study.published.credit] if study.published else []
    notes += filter(
        None,
        [
            caveats.legend(
                [
                    entry
                    for pairs in targets
                    for pair in pairs
                    for entry in (pair.base, pair.variant)
                ]
            ).strip()
        ],
    )
    return Sheet(
        name,
        f"{item.title}, on each target: variant over base.",
        (Column("Variant", "name"), *map(Column, headings)),
        tuple(rows),
        tuple(notes),
    ).without_empty_columns()


def _cell(step: Step) -> Cell:
    cell = times(step.ratio)
    if not (step.old and step.new):
        return cell
    signs = caveats.signs(*step.evidence.entries)
    return Cell(cell.text + signs, detail="tied" * step.new.ties(step.old))


def _mean(ratios: Sequence[float | None]) -> Cell:
    return times(geometric_mean(filter(None, ratios)) if all(ratios) else None)
