"""Which sections a report has."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from aebench_analysis.entries import Entry
from aebench_analysis.families import Families
from aebench_analysis.report.curves import curves_section
from aebench_analysis.report.section import Section
from aebench_analysis.report.settings import growth_section, setting_section
from aebench_analysis.report.studies import settings_of, study_section, was_run
from aebench_analysis.results import Results
from aebench_analysis.studies.plan import Study


def sections(
    results: Results,
    studies: Sequence[Study] = (),
    required: Collection[str] = (),
    titles: Mapping[str, str] | None = None,
) -> list[Section]:
    """A study is shown wherever it was run, and everywhere if its name is `required`."""
    families = Families(results.entries, titles or {})
    meant = {study.name: results.without_namesakes(study.built_in) for study in studies}
    runs = [
        (study, best)
        for best in dict.fromkeys(replace(s, clock_mhz=None) for s in results.settings)
        for study in studies
        if study.name in required or was_run(study, meant[study.name], best)
    ]
    wanted = {setting for study, best in runs for setting in settings_of(study, best)}
    wanted |= set(results.shared_settings)
    found: list[Section] = []
    for tech in dict.fromkeys(setting.tech for setting in results.settings):
        held = [setting for setting in results.settings if setting.tech == tech]
        for setting in (setting for setting in held if setting in wanted):
            missing = {
                design: Entry(design, setting)
                for study, best in runs
                if setting in settings_of(study, best)
                for design in study.designs
                if not meant[study.name].entry(design, setting).records
            }
            entries = [*results.at(setting), *missing.values()]
            found.append(setting_section(setting, entries, families))
        stages = dict.fromkeys(replace(setting, clock_mhz=None) for setting in held)
        found += filter(None, (curves_section(best, results, families) for best in stages))
        found += filter(None, [growth_section(tech, results, families)])
        shown = (
            study_section(s, meant[s.name], best, families) for s, best in runs if best.tech == tech
        )
        found += (section for section in shown if section.sheets)
    # The user's own core is what they came for.
    found.sort(key=lambda section: not any(entry.own for entry in section.entries))
    folders = _distinct(section.folder for section in found)
    return [_with_distinct_files(section, next(folders)) for section in found]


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
