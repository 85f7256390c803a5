"""The records of a report: the user's, the published ones beside them, and `--only`."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from aebench.catalog.named import configs_in
from aebench.catalog.study import unambiguous_study
from aebench.cli.display import err
from aebench.cli.records import marked, read_published
from aebench.cli.studies import study_to_report
from aebench.errors import RequestError
from aebench.schema import suggestion
from aebench_analysis import Results, Study
from aebench_analysis.report.studies import was_run
from aebench_analysis.sheets import some


@dataclass(frozen=True)
class Only:
    studies: dict[str, Study]
    designs: tuple[str, ...]  # Those that are named one by one.

    @classmethod
    def parse(cls, values: Sequence[str], given: Results) -> "Only":
        """A core of the user's may have a study's name, and is then what the name means."""
        words = []
        for part in (part.strip() for value in values for part in value.split(",")):
            words += [part] if part.endswith(".toml") else part.split()
        if not words:
            raise RequestError("--only needs a study, or designs with commas between.")
        known = set(configs_in("studies")) - {entry.design for entry in given.entries}
        named = [word for word in words if word in known or word.endswith(".toml")]
        studies = (study_to_report(unambiguous_study(word)) for word in named)
        designs = dict.fromkeys(word for word in words if word not in named)
        return cls({study.name: study for study in studies}, tuple(designs))

    @property
    def names(self) -> set[str]:
        listed = ((*s.designs, *s.fpga_designs, *s.plan.outside) for s in self.studies.values())
        return set(self.designs).union(*listed)

    def gaps(self, shown: Results, results: Results) -> Iterator[str]:
        """Notices of what the user may have expected in the report."""
        held = {entry.design for entry in shown.entries}
        recorded = {entry.design for entry in results.entries}
        own = dict.fromkeys(entry.design for entry in results.entries if entry.own)
        if own and self.names.isdisjoint(own):
            yield f"--only names none of your own cores; add them after a comma: {some(list(own))}."
        if other := [design for design in self.designs if design in recorded - held]:
            yield f"Left out, as they have another interface: {', '.join(other)}."
        for setting in shown.shared_settings:
            lacking = [d for d in self.designs if not results.entry(d, setting).records]
            if lacking and any(entry.own for entry in shown.at(setting)):
                yield f"There is no record of {', '.join(lacking)} for {setting}."


def records_to_report(
    given: Results, highlight: Collection[str], published: bool | None, only: Only | None
) -> Results:
    """By default the published records join own cores, and supply what `only` names."""
    results = marked(given, highlight)
    designs = sorted({entry.design for entry in results.entries})
    for name in set(highlight) - set(designs):
        raise RequestError(f"--highlight: no record is of {name!r}.{suggestion(name, designs)}")
    joined = [entry for entry in results.entries if published or (published is None and entry.own)]
    lacking = [name for name in only.designs if name not in designs] if only else []
    ours = read_published() if published is not False and (joined or lacking) else Results(())

    settings = list(dict.fromkeys(entry.setting for entry in joined if not entry.sweep))
    swept = {entry.home for entry in joined if entry.sweep}
    points = {entry.setting for entry in ours.entries if entry.sweep and entry.home in swept}
    results = results.beside(ours, [s for s in ours.settings if s in {*settings, *points}])
    named = replace(ours, entries=tuple(entry for entry in ours.entries if entry.design in lacking))
    results = results.beside(named, given.shared_settings)
    for setting in settings:
        if not ours.at(setting):
            err.print(f"There are no published records for {setting}.", style="yellow")
    for name in lacking:
        _refuse_unrecorded(name, results, ours)
    if only and only.names.isdisjoint(entry.design for entry in results.entries):
        raise RequestError(f"--only: no record is of a design of {', '.join(only.studies)}.")
    return marked(results, highlight) if ours.entries else results


def with_outside_cores(
    results: Results, studies: Iterable[Study], asked: Collection[str]
) -> Results:
    """A study's outside cores cannot be benched with it, so their published records are added."""
    wanted = {
        (name, setting)
        for study in studies
        for setting in results.shared_settings
        if study.name in asked or was_run(study, results, replace(setting, clock_mhz=None))
        for name in study.plan.outside
        if not results.entry(name, setting).records
    }
    if not wanted:
        return results
    ours = read_published()
    found = tuple(entry for entry in ours.entries if (entry.design, entry.setting) in wanted)
    return results.beside(marked(replace(ours, entries=found)), results.shared_settings)


def _refuse_unrecorded(name: str, results: Results, published: Results) -> None:
    if any(entry.design == name for entry in results.entries):
        return
    if places := dict.fromkeys(str(e.home) for e in published.entries if e.design == name):
        raise RequestError(
            f"--only: {name} has no record where yours are. Bench it, or bench yours where it is"
            " published:\n" + "\n".join(places)
        )
    known = sorted({entry.design for entry in (*results.entries, *published.entries)})
    raise RequestError(
        f"--only: {name!r} is no study, and there is no record of it."
        + suggestion(name, [*configs_in("studies"), *known])
    )
