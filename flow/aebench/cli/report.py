"""`aebench report`."""

from pathlib import Path
from typing import Annotated

import typer

from aebench.cli.display import err, out, short
from aebench.errors import RequestError


def report(
    folders: Annotated[list[Path], typer.Argument(help="Folders of records.")],
    out_folder: Annotated[Path, typer.Option("--out", help="Where the report goes.")] = Path(
        "runs/report"
    ),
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
    """Make tables, figures and an HTML page from records. Needs no EDA tool."""
    import aebench_analysis as analysis
    from aebench.catalog.named import configs_in
    from aebench.catalog.study import unambiguous_study
    from aebench.cli.records import marked, read_given, read_published
    from aebench.cli.studies import study_to_report
    from aebench.files import read_toml
    from aebench.locations import CONFIGS
    from aebench.schema import suggestion

    asked = {s.name: s for s in map(study_to_report, map(unambiguous_study, study or ()))}
    studies = {name: study_to_report(name) for name in configs_in("studies")} | asked
    results = marked(read_given(folders), highlight or ())
    designs = sorted({entry.design for entry in results.entries})
    for name in set(highlight or ()) - set(designs):
        raise RequestError(f"--highlight: no record is of {name!r}.{suggestion(name, designs)}")

    joined = [entry for entry in results.entries if published or (published is None and entry.own)]
    if joined:
        ours = read_published()
        settings = list(dict.fromkeys(entry.setting for entry in joined if not entry.sweep))
        swept = {entry.home for entry in joined if entry.sweep}
        points = {entry.setting for entry in ours.entries if entry.sweep and entry.home in swept}
        added = [setting for setting in ours.settings if setting in {*settings, *points}]
        results = marked(results.beside(ours, added), highlight or ())
        for setting in settings:
            if not ours.at(setting):
                err.print(f"There are no published records for {setting}.", style="yellow")
    for notice in results.notices:
        err.print(notice, style="yellow")

    page = analysis.write_report(
        results,
        out_folder,
        studies=list(studies.values()),
        required=asked,
        families=read_toml(CONFIGS / "families.toml"),
        progress=lambda folder: err.print(f"  ...  {folder}", style="dim"),
    )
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
    out.print(f"report: {short(page)}")
