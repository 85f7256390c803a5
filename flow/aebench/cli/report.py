"""`aebench report`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from aebench.cli.display import err, out, short

if TYPE_CHECKING:
    from aebench_analysis import Results


def report(
    folders: Annotated[list[Path], typer.Argument(help="Folders of records.")],
    out_folder: Annotated[Path, typer.Option("--out", help="Where the report goes.")] = Path(
        "runs/report"
    ),
    only: Annotated[
        list[str] | None,
        typer.Option(metavar="STUDY_OR_DESIGNS", help="A study, or designs with commas between."),
    ] = None,
    interface: Annotated[
        str | None, typer.Option(metavar="NAME", help="stream, lwc or cipher.", show_default="all")
    ] = None,
    study: Annotated[
        list[str] | None, typer.Option(help="Show this study, however few of its designs ran.")
    ] = None,
    highlight: Annotated[
        list[str] | None, typer.Option(metavar="DESIGN", help="Treat this design as your own.")
    ] = None,
    published: Annotated[
        bool | None,
        typer.Option(help="Add the published records.", show_default="beside your own core"),
    ] = None,
) -> None:
    """Make a site, and tables and figures for a paper, from records. Needs no EDA tool."""
    import aebench_analysis as analysis
    from aebench.catalog.study import unambiguous_study
    from aebench.cli.records import read_given
    from aebench.cli.report_records import Only, records_to_report, with_outside_cores
    from aebench.cli.studies import built_in_studies, family_titles, study_to_report

    asked = {s.name: s for s in map(study_to_report, map(unambiguous_study, study or ()))}
    given = read_given(folders)
    wanted = Only.parse(only, given) if only else None
    results = records_to_report(given, highlight or (), published, wanted)
    studies = built_in_studies() | (wanted.studies if wanted else {}) | asked
    if published is not False:
        results = with_outside_cores(results, studies.values(), asked)
    selection = analysis.Selection(wanted.names if wanted else None, interface)
    shown = selection.of(results)
    for notice in (*results.notices, *(wanted.gaps(shown, results) if wanted else ())):
        err.print(notice, style="yellow")

    page = analysis.write_report(
        results,
        out_folder,
        studies=list(studies.values()),
        required=asked,
        families=family_titles(),
        selection=selection,
        progress=lambda folder: err.print(f"  ...  {folder}", style="dim"),
    )
    _show_counts(shown)
    out.print(f"report: {short(page)}")


def _show_counts(results: "Results") -> None:
    groups = {str(setting): results.at(setting) for setting in results.shared_settings}
    for entry in (entry for entry in results.entries if entry.sweep):
        groups.setdefault(f"{entry.home.library}, {entry.home.stage}, swept", []).append(entry)
    for title, entries in groups.items():
        counts = {
            "ok": sum(entry.status == "ok" for entry in entries),
            "failed": sum(entry.status == "failed" for entry in entries),
            "with waivers": sum(bool(entry.waived) for entry in entries),
            "stale": sum(bool(entry.stale) for entry in entries),
        }
        out.print(f"{title}: {', '.join(f'{n} {word}' for word, n in counts.items() if n)}")
