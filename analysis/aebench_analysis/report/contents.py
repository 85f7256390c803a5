"""Which sections a report has."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from aebench_analysis.entries import STAGES, Entry, Setting
from aebench_analysis.families import Families
from aebench_analysis.report.curves import curves_section
from aebench_analysis.report.section import Section
from aebench_analysis.report.selection import EVERYTHING, Selection
from aebench_analysis.report.settings import growth_section, setting_section
from aebench_analysis.report.studies import settings_of, study_section, was_run
from aebench_analysis.results import Results
from aebench_analysis.studies.plan import Study
from aebench_analysis.studies.targets import on_target


def sections(
    results: Results,
    studies: Sequence[Study] = (),
    required: Collection[str] = (),
    titles: Mapping[str, str] | None = None,
    selection: Selection = EVERYTHING,
) -> list[Section]:
    """A study is shown wherever it was run, and everywhere if its name is `required`.

    Otherwise the selection must hold all of it. Its verdicts always rest on all of `results`.
    """
    families, kept = Families(results.entries, titles or {}), selection.of(results)
    meant = {study.name: results.without_namesakes(study.built_in) for study in studies}

    def is_shown(study: Study, best: Setting) -> bool:
        entries = [meant[study.name].entry(design, best) for design in study.designs]
        whole = all(selection.keeps(e) if e.records else selection.names(e.design) for e in entries)
        return study.name in required or (whole and was_run(study, meant[study.name], best))

    stages = dict.fromkeys(replace(setting, clock_mhz=None) for setting in kept.settings)
    candidates = ((on_target(study, results, best), best) for best in stages for study in studies)
    runs = [(study, best) for study, best in candidates if is_shown(study, best)]
    wanted = {setting for study, best in runs for setting in settings_of(study, best)}
    wanted |= set(kept.shared_settings)
    found: list[Section] = []
    for tech in _technologies(kept):
        for setting in (s for s in kept.settings if s.tech == tech and s in wanted):
            missing = {
                design: Entry(design, setting)
                for study, best in runs
                if setting in settings_of(study, best)
                for design in study.designs
                if not meant[study.name].entry(design, setting).records
            }
            entries = [*kept.at(setting), *filter(selection.keeps, missing.values())]
            section = setting_section(setting, entries, families)
            found.append(replace(section, paragraphs=tuple(_purposes(tech, studies))))
        curves = (curves_section(best, kept, families) for best in stages if best.tech == tech)
        found += filter(None, [*curves, growth_section(tech, kept, families)])
        shown = (
            study_section(s, meant[s.name], best, families) for s, best in runs if best.tech == tech
        )
        found += (section for section in shown if section.sheets)
    # The user's own core is what they came for.
    found.sort(key=lambda section: not any(entry.own for entry in section.entries))
    folders = _distinct(section.folder for section in found)
    return [_with_distinct_files(section, next(folders)) for section in found]


def _technologies(results: Results) -> list[str]:
    """Those that reach the furthest stage first, and of these the one with the most records."""
    counts = Counter(entry.setting.tech for entry in results.entries)
    furthest = {s.tech: STAGES.index(s.stage) for s in reversed(results.settings)}
    return sorted(counts, key=lambda tech: (-furthest[tech], -counts[tech], tech))


def _purposes(tech: str, studies: Sequence[Study]) -> Iterator[str]:
    for study in studies:
        if study.plan.beside_published and study.published and study.published.tech == tech:
            yield (
                f"{tech} is here for the comparison with the paper of the study {study.name}, which"
                " used that library. Do not set its figures beside another library's."
            )


def _with_distinct_files(section: Section, folder: str) -> Section:
    sheet_names = _distinct(sheet.name for sheet in section.sheets)
    plot_names = _distinct(plot.name for plot in section.plots)
    return replace(
        section,
        folder=folder,
        sheets=tuple(replace(sheet, name=next(sheet_names)) for sheet in section.sheets),
        plots=tuple(replace(plot, name=next(plot_names)) for plot in section.plots),
    )


def _distinct(names: Iterable[str]) -> Iterator[str]:
    seen = set()
    for name in names:
        while name in seen:
            name += "-2"
        seen.add(name)
        yield name
