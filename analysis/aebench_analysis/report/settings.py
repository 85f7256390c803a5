"""The section of one setting, and that of the growth from one stage to the next."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from aebench_analysis import caveats, power_kinds, security
from aebench_analysis import quantities as q
from aebench_analysis.entries import STAGES, Entry, Setting, by_interface, costs_of
from aebench_analysis.families import Families
from aebench_analysis.methods import by_method, method_differences
from aebench_analysis.plots import ratios, rows, scatter
from aebench_analysis.ranking import ranks
from aebench_analysis.report.bibliography import citation_key
from aebench_analysis.report.modules import module_plots
from aebench_analysis.report.paragraph import methods_paragraph
from aebench_analysis.report.section import Plot, Section, slug
from aebench_analysis.report.tables import Tables
from aebench_analysis.results import Results
from aebench_analysis.sheets import Cell, Column, Row, Sheet, some, times, with_range
from aebench_analysis.studies.evidence import Evidence
from aebench_analysis.studies.pairs import Pair, Step

_MOST_ROWS = 120  # Of a figure; more would not fit any page.


def setting_section(setting: Setting, entries: Sequence[Entry], families: Families) -> Section:
    entries = families.sort(entries)
    recorded = [entry for entry in entries if entry.records]
    sheets, plots = [Tables(entries, families, setting).overview()], []
    if any(entry.metrics for entry in entries):
        tables = Tables(recorded, families, setting)
        sheets += [tables.efficiency(), *tables.throughput(), *tables.power()]
        missing = [entry.design for entry in entries if not entry.records]
        end = f" Missing: {some(missing)}." if missing else ""
        plots = [replace(p, caption=p.caption + end) for p in _plots(setting, recorded, families)]
        plots += module_plots(recorded, families)
    clock = [setting.point] if setting.clock_mhz else []
    return Section(
        folder=slug(setting.tech, setting.stage, *(point.replace(" ", "") for point in clock)),
        tech=setting.tech,
        title=", ".join([setting.stage, *clock]),
        sheets=tuple(sheets),
        plots=tuple(plots),
        entries=tuple(entries),
        methods=methods_paragraph(entries),
        setting=setting,
    )


def caption_end(entries: Sequence[Entry]) -> str:
    """The sentences with which every caption ends."""
    interfaces, methods = list(by_interface(entries)), by_method(entries)
    text = f" Interface: {interfaces[0]}{', unless named' if interfaces[1:] else ''}."
    if any(entry.own for entry in entries):
        text += " ★ Own core."
    if any(entry.stale for entry in entries):
        text += " † Stale record."
    text += caveats.legend(entries)
    if odd := [entry.design for members in list(methods.values())[1:] for entry in members]:
        text += f" Measured by another method than the rest: {some(list(dict.fromkeys(odd)))}."
    return text


def _plots(setting: Setting, entries: Sequence[Entry], families: Families) -> Iterator[Plot]:
    """Only those for which some entry has figures."""
    for interface, members in by_interface(entries).items():
        timed = [entry for entry in members if entry.spread(q.THROUGHPUT)]
        if not timed:
            continue
        caption = f"Throughput of long messages against area on {setting}.{caption_end(timed)}"
        if any(len(entry.metrics) > 1 for entry in timed):
            caption += " Crosses span the seeds."
        if len(timed) > scatter.MOST_LABELS:
            caption += f" Of {len(timed)} designs, not all are named."
        if failed := [e.design for e in entries if e.interface == interface and not e.metrics]:
            caption += f" Failed: {some(failed)}."
        if untimed := [entry.design for entry in members if not entry.spread(q.THROUGHPUT)]:
            caption += f" Without a clock: {some(untimed)}."
        yield Plot(slug("pareto", interface), caption, partial(scatter.pareto, timed, families))
    shown = _foremost(entries)
    end = caption_end(shown)
    if len(shown) < len(entries):
        end += f" Only the {len(shown)} best ranked of {len(entries)} designs, own cores first."
    for plot in _row_plots(setting, shown, families):
        yield replace(plot, caption=plot.caption + end)


def _foremost(entries: Sequence[Entry]) -> list[Entry]:
    places = {k: r.place for k, r in ranks(entries, costs_of(entries).tap_per_bit).items()}
    order = sorted(entries, key=lambda e: (not e.metrics, not e.own, places.get(e.key, math.inf)))
    kept = {entry.key for entry in order[:_MOST_ROWS]}
    return [entry for entry in entries if entry.key in kept]


def _row_plots(setting: Setting, entries: Sequence[Entry], families: Families) -> Iterator[Plot]:
    costs = costs_of(entries)
    bars = {
        "area": costs.area,
        "fmax": q.FMAX,
        "tap": costs.tap,
        "throughput": q.THROUGHPUT,
        "power": q.POWER,
        "mbps-per-mw": q.THROUGHPUT_PER_POWER,
        "energy-per-bit": q.ENERGY,
    }
    for name, quantity in bars.items():
        for ending, basis, shown, kind in _by_kind(entries, quantity):
            spreads = [spread for entry in shown if (spread := entry.spread(quantity, basis))]
            caption = f"{quantity.name} on {setting}.{kind}"
            if any(spread.lower_bound < spread.upper_bound for spread in spreads):
                caption += " Whiskers span the seeds"
                caption += " and the 95% interval of power." if quantity.power_exponent else "."
            yield Plot(name + ending, caption, partial(rows.bars, shown, families, quantity, basis))
    if any(entry.spread(q.THROUGHPUT) for entry in entries):
        yield Plot(
            "throughput-by-length",
            f"Throughput against message length on {setting}: whole encryptions, without AD.",
            partial(rows.throughput_by_length, entries, families),
        )
    ideal = " The clock is ideal, so it has no cells." if setting.stage == "synth" else ""
    for ending, basis, shown, kind in _by_kind(entries, q.POWER_PARTS[0]):
        caption = f"Power by kind of cell on {setting}.{kind}{ideal}"
        yield Plot(
            f"power-split{ending}", caption, partial(rows.power_split, shown, families, basis)
        )


def _by_kind(
    entries: Sequence[Entry], quantity: q.Quantity
) -> Iterator[tuple[str, q.Basis, list[Entry], str]]:
    """For each figure of a quantity: its name's ending, its basis, its rows, and words on these."""
    for index, basis in enumerate(power_kinds.kinds(entries, quantity)):
        other = replace(basis, glitch=not basis.glitch)
        absent = [e for e in entries if e.spread(quantity, other) and not e.spread(quantity, basis)]
        kind = f" {basis.kind.capitalize()}." if quantity.power_exponent else ""
        if absent:
            kind += f" Known only {other.kind}: {some([entry.design for entry in absent])}."
        keys = {entry.key for entry in absent}
        shown = [entry for entry in entries if entry.key not in keys]
        if any(entry.spread(quantity, basis) for entry in shown):
            yield "-without-glitches" if index else "", basis, shown, kind


def growth_section(tech: str, results: Results, families: Families) -> Section | None:
    sheets, plots = [], []
    for stage in reversed(STAGES[1:]):
        both = [
            _growth(early, late)
            for late in families.sort(results.at(Setting(tech, stage)))
            if late.metrics and (early := results.counterpart(late, Setting(tech, "synth"))).metrics
        ]
        if not both:
            continue
        pairs = [pair for pair in both if _same_rtl(pair)]
        library = Setting(tech, stage).library
        caption = f"Growth from synth to {stage} on {library}, each at its best operating point."
        if any(pair.base.stale or pair.variant.stale for pair in pairs):
            caption += " † Stale record."
        caption += caveats.legend(entry for pair in pairs for entry in (pair.base, pair.variant))
        if unlike := [pair.variant.design for pair in pairs if not _same_method(pair)]:
            caption += f" The two stages were measured by different methods: {some(unlike)}."
        growing = [step.quantity for step in both[0].steps]
        sheet = _growth_sheet(f"to-{stage}", caption, stage, growing, pairs, families)
        if changed := [pair.variant.design for pair in both if not _same_rtl(pair)]:
            note = f"Left out, since the two stages ran on different RTL: {', '.join(changed)}."
            sheet = replace(sheet, notes=(note, *sheet.notes))
        sheets.append(sheet)
        if pairs:
            draw = partial(ratios.ratios, pairs, families, f"{stage} over synth")
            plots.append(Plot(sheet.name, caption, draw))
    if not sheets:
        return None
    return Section(slug(tech, "growth"), tech, "growth", sheets=tuple(sheets), plots=tuple(plots))


def _same_rtl(pair: Pair) -> bool:
    return (
        pair.base.records[0].provenance.rtl_sha256 == pair.variant.records[0].provenance.rtl_sha256
    )


def _same_method(pair: Pair) -> bool:
    """The PDK's hash is no guide here: it covers more files from `place` on."""
    return set(method_differences(pair.base.records[0], pair.variant.records[0])) <= {"PDK"}


def _growth(early: Entry, late: Entry) -> Pair:
    evidence = Evidence((early, late))
    growing = costs_of((early, late)).area, q.PERIOD
    steps = (Step(k, evidence, early.spread(k), late.spread(k), {}) for k in growing)
    return Pair(early, late, tuple(steps))


def _growth_sheet(
    name: str,
    caption: str,
    stage: str,
    growing: Sequence[q.Quantity],
    pairs: Sequence[Pair],
    families: Families,
) -> Sheet:
    columns = [Column("Design", "name"), Column("Interface", "name"), *security.COLUMNS]
    for quantity in growing:
        headings = {s: f"{quantity.name}, {s} ({quantity.unit})" for s in ("synth", stage)}
        headings["ratio"] = f"{quantity.name}, ratio"
        columns += [Column(headings[part], split=(quantity.label, part)) for part in headings]
    columns.append(Column("Notes", "prose"))
    lines = []
    for pair in pairs:
        cells = [Cell(pair.name), Cell(pair.variant.interface)]
        cells += (read(pair.variant) for read in security.COLUMNS.values())
        for step in pair.steps:
            cells += [with_range(step.old), with_range(step.new), times(step.ratio)]
        marks = tuple(dict.fromkeys((*pair.variant.caveats, *pair.base.caveats)))
        cells.append(Cell(", ".join(marks), marks=marks))
        late = pair.variant
        lines.append(Row(tuple(cells), families[late].title, late.own, citation_key(late)))
    entries = [pair.variant for pair in pairs]
    notes = *security.notes(entries), *caveats.sources(entries)
    sheet = Sheet(name, caption, tuple(columns), tuple(lines), notes, by_family=True)
    return sheet.without_empty_columns() if lines else sheet
