"""The section of one setting, and that of the growth from one stage to the next."""

from collections.abc import Sequence
from dataclasses import replace

from aebench_analysis import caveats, security
from aebench_analysis import quantities as q
from aebench_analysis.entries import STAGES, Entry, Setting, costs_of
from aebench_analysis.families import Families
from aebench_analysis.methods import method_differences
from aebench_analysis.report.bibliography import citation_key
from aebench_analysis.report.figures import ratio_plots, setting_plots
from aebench_analysis.report.modules import module_plots
from aebench_analysis.report.paragraph import methods_paragraph
from aebench_analysis.report.section import Plot, Section, slug
from aebench_analysis.report.tables import Tables
from aebench_analysis.results import Results
from aebench_analysis.sheets import Cell, Column, Row, Sheet, some, times, with_range
from aebench_analysis.studies.evidence import Evidence
from aebench_analysis.studies.pairs import Pair, Step


def setting_section(setting: Setting, entries: Sequence[Entry], families: Families) -> Section:
    entries = families.sort(entries)
    recorded = [entry for entry in entries if entry.records]
    sheets, plots = [Tables(entries, families, setting).overview()], []
    if any(entry.metrics for entry in entries):
        tables = Tables(recorded, families, setting)
        sheets += [tables.efficiency(), *tables.throughput(), *tables.power()]
        missing = [entry.design for entry in entries if not entry.records]
        end = f" Missing: {some(missing)}." if missing else ""
        plots = [
            replace(p, caption=p.caption + end) for p in setting_plots(setting, recorded, families)
        ]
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


def growth_section(tech: str, results: Results, families: Families) -> Section | None:
    sheets: list[Sheet] = []
    plots: list[Plot] = []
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
            plots += ratio_plots(sheet.name, caption, pairs, families, f"{stage} over synth")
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
