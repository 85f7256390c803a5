"""The section of the designs that have several operating points at one stage."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby

from aebench_analysis import power_kinds
from aebench_analysis import quantities as q
from aebench_analysis.curves import Curve, curves
from aebench_analysis.entries import Entry, Setting, by_interface, costs_of
from aebench_analysis.families import Families
from aebench_analysis.plots.curves import against_clock
from aebench_analysis.report.figures import caption_end, emphasised, within_reason
from aebench_analysis.report.paragraph import methods_paragraph
from aebench_analysis.report.section import Plot, Section, slug
from aebench_analysis.report.tables import Tables
from aebench_analysis.results import Results
from aebench_analysis.sheets import Cell, Column, some


def curves_section(best: Setting, results: Results, families: Families) -> Section | None:
    """A sweep's point is shown even if it is the only one, since no other section has it."""
    shown = [
        curve
        for curve in curves(families.sort(results.entries), best)
        if len(curve.measured) > 1 or any(point.sweep for point in curve.points)
    ]
    if not shown:
        return None
    entries = [point for curve in shown for point in curve.points]
    tables, area = Tables(entries, families, best), costs_of(entries).area
    columns = {
        Column("Point", "name"): _point,
        **tables.figures(q.CLOCK, area, q.FMAX, q.THROUGHPUT, q.POWER, q.ENERGY),
    }
    caption = (
        f"Operating points on {best.library}, {best.stage}. Each has the least area that was found"
        " for its clock; a default point has the least area × period. Throughput and power are at"
        f" that clock.{tables.power_kind}"
    )
    notices = filter(None, (curve.notice for curve in shown))
    sheet = tables.sheet("table", caption, columns, *notices)
    return Section(
        folder=slug(best.tech, best.stage, "curves"),
        tech=best.tech,
        title=f"{best.stage}, against clock",
        sheets=(replace(sheet, notes=tuple(dict.fromkeys(sheet.notes))),),
        plots=tuple(_plots(best, shown, families)),
        entries=tuple(entries),
        methods=methods_paragraph(entries),
        setting=best,
    )


def _point(entry: Entry) -> Cell:
    if entry.sweep and entry.sweep.point:
        return Cell(f"{entry.sweep.point} of {entry.sweep.points}")
    return Cell(entry.setting.point if entry.setting.clock_mhz else "default")


def _plots(best: Setting, shown: Sequence[Curve], families: Families) -> Iterator[Plot]:
    timed = [point for curve in shown for point in curve.measured if point.spread(q.CLOCK)]
    for interface, members in by_interface(emphasised(timed)).items():
        figures = {"area": costs_of(members).area, "power": q.POWER, "energy": q.ENERGY}
        for name, quantity in figures.items():
            for index, basis in enumerate(power_kinds.kinds(members, quantity)):
                if drawn := [entry for entry in members if entry.spread(quantity, basis)]:
                    every = [list(line) for _, line in groupby(drawn, lambda entry: entry.key)]
                    lines, end = within_reason(every, lambda line: line[0].own)
                    yield Plot(
                        slug(name, interface) + "-without-glitches" * index,
                        _caption(best, members, drawn, quantity, basis) + end,
                        partial(against_clock, lines, families, quantity, basis),
                    )


def _caption(
    best: Setting,
    members: Sequence[Entry],
    drawn: Sequence[Entry],
    quantity: q.Quantity,
    basis: q.Basis,
) -> str:
    caption = f"{quantity.name} against clock on {best.library}, {best.stage}."
    caption += " Each point is a netlist of its own."
    if quantity.power_exponent:
        caption += f" {basis.kind.capitalize()}."
    if any(len(entry.metrics) > 1 for entry in drawn):
        caption += " Whiskers span the seeds."
    if absent := [entry.design for entry in members if not entry.spread(quantity, basis)]:
        caption += f" Points without this figure are left out: {some(list(dict.fromkeys(absent)))}."
    return caption + caption_end(drawn)
