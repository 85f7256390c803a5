"""The section of one study, on one technology at one stage."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from aebench_analysis import caveats, security
from aebench_analysis.entries import Entry, Setting, costs_of
from aebench_analysis.families import Families
from aebench_analysis.methods import doubts_about
from aebench_analysis.plots import scatter
from aebench_analysis.quantities import IN_LUTS, QUANTITIES, Basis
from aebench_analysis.report.figures import ratio_plots
from aebench_analysis.report.section import Plot, Section, slug
from aebench_analysis.report.tables import Tables
from aebench_analysis.results import Results
from aebench_analysis.sheets import Sheet
from aebench_analysis.studies.across import across_sheet
from aebench_analysis.studies.beside import Beside
from aebench_analysis.studies.claims import claims_sheet
from aebench_analysis.studies.pairs import measure_pairs, pairs_sheet
from aebench_analysis.studies.plan import Study
from aebench_analysis.studies.rankings import rankings_sheet


def was_run(study: Study, results: Results, best: Setting) -> bool:
    """Whether the records of this technology and stage look like a run of the study.

    One design that it shares with another study is not enough.
    """
    plan = study.plan
    if (
        not (plan.claims or plan.comparisons or plan.tables or plan.rankings)
        and study.stage != best.stage
    ):
        return False
    held = {e.design for setting in settings_of(study, best) for e in results.at(setting)}
    held &= set(study.designs)
    return (
        2 * len(held) >= len(study.designs)
        or any(held.issuperset(pair) for pair in plan.pairs)
        or (bool(held) and _beside(study, results, best) is not None)
    )


def settings_of(study: Study, best: Setting) -> list[Setting]:
    return [replace(best, clock_mhz=clock) for clock in study.clocks]


def study_section(study: Study, results: Results, best: Setting, families: Families) -> Section:
    settings = settings_of(study, best)
    parts: list[Sheet | Plot] = []
    if study.plan.claims:
        entries = (results.entry(design, at) for design in study.designs for at in settings)
        parts.append(_with_security(claims_sheet(study, results, settings), entries))
    unrecorded = []
    for setting in settings:
        if any(results.entry(design, setting).records for design in study.designs):
            parts += _parts_at(study, results, setting, families)
        else:
            unrecorded.append(f"No design of this study has a record for {setting}.")
    parts += _rankings(study, results, best)
    if beside := _beside(study, results, best):
        parts += _beside_parts(beside, families)
    return Section(
        folder=slug(best.tech, best.stage, study.name),
        tech=best.tech,
        title=f"{study.title} ({best.stage})",
        paragraphs=(*study.plan.notes, *unrecorded),
        sheets=tuple(part for part in parts if isinstance(part, Sheet)),
        plots=tuple(part for part in parts if isinstance(part, Plot)),
        setting=best,
        study=study,
    )


def _with_security(sheet: Sheet, entries: Iterable[Entry]) -> Sheet:
    return replace(sheet, notes=(*sheet.notes, *security.overview(entries)))


def _parts_at(
    study: Study, results: Results, setting: Setting, families: Families
) -> Iterator[Sheet | Plot]:
    clock = [setting.point.replace(" ", "")] if setting.clock_mhz else []
    at = f"at {setting.point}" if setting.clock_mhz else "at each design's Fmax"
    for table in study.plan.tables:
        if table.applies(setting.clock_mhz):
            designs = study.plan.expand(table.designs or study.designs)
            entries = families.sort(results.entry(design, setting) for design in designs)
            quantities = [QUANTITIES[key] for key in table.quantities]
            tables = Tables(entries, families, setting)
            kind = tables.power_kind if any(k.power_exponent for k in quantities) else ""
            yield tables.sheet(
                slug(table.title, *clock),
                f"{table.title}: {setting}. Rates and power are {at}.{kind}",
                tables.figures(*quantities, basis=Basis(workload=table.workload)),
            )
    for item in study.plan.comparisons:
        if item.applies(setting.clock_mhz):
            pairs = measure_pairs(study, item, results, setting)
            traffic = f"the workload named {item.workload}" if item.workload else "long messages"
            caption = f"{item.title}: {setting}. Rates are for {traffic}."
            name = slug(item.title, *clock)
            entries = [entry for pair in pairs for entry in (pair.base, pair.variant)]
            yield _with_security(pairs_sheet(name, caption, study, pairs), entries)
            steps = [step for pair in pairs for step in pair.steps if step.ratio]
            if activity := sorted({step.evidence.activity for step in steps} - {""}):
                mixed = "with glitches only where both sides have such figures"
                caption += f" Power and energy are {mixed if activity[1:] else activity[0]}."
            if doubts := sorted({c for step in steps for c in doubts_about(step.evidence.entries)}):
                caption += f" Caution: {', '.join(doubts).replace('records', 'records (†)')}."
            caption += caveats.legend(entries)
            if study.published and any(step.published for step in steps):
                caption += f" Published ratios are from {study.published.platform}."
            if steps:
                yield from ratio_plots(name, caption, pairs, families, "Variant over base")
            if item.across_targets and costs_of(entries) == IN_LUTS:
                sheet = across_sheet(slug(item.title, "across targets"), study, item, results)
                yield from [_with_security(sheet, entries)] if sheet else []


def _rankings(study: Study, results: Results, best: Setting) -> Iterator[Sheet]:
    entries = [results.entry(design, best) for design in study.designs]
    for item in study.plan.rankings:
        paper = study.ranked_papers[item.published]
        caption = f"{item.title}: our order ({best}) beside the published one ({paper.platform})."
        sheet = rankings_sheet(slug(item.title), caption, item, paper, entries)
        if sheet.rows:
            yield _with_security(sheet, entries)


def _beside(study: Study, results: Results, best: Setting) -> Beside | None:
    paper = study.published
    if (
        study.plan.beside_published
        and paper
        and (paper.tech, paper.stage) == (best.tech, best.stage)
    ):
        return Beside(paper, results, best)
    return None


def _beside_parts(beside: Beside, families: Families) -> Iterator[Sheet | Plot]:
    designs = (design for table in beside.paper.tables for design in table.rows)
    entries = [beside.results.entry(design, beside.setting) for design in designs]
    yield from (_with_security(sheet, entries) for sheet in beside.sheets())
    panels = {
        replace(k, name=k.name_on(beside.basis)): points
        for k in beside.by_ratio
        if (points := beside.points(beside.entries, k))
    }
    if panels:
        yield Plot(
            "beside",
            f"Our figures ({beside.setting}) against the published ones ({beside.paper.platform})."
            + " ".join(
                [
                    " On the line they are equal.",
                    beside.paper.differences,
                    *beside.tap_notes,
                    *beside.cautions,
                ]
            ),
            partial(scatter.ours_against_published, beside.entries, families, panels),
        )
