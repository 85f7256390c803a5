"""`aebench compare`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from aebench.cli.display import out
from aebench.errors import RequestError

if TYPE_CHECKING:
    from aebench_analysis import Results


def compare(
    base: Annotated[Path, typer.Argument(help="The folder of the accepted records.")],
    new: Annotated[Path, typer.Argument(help="The folder of the new records.")],
    only: Annotated[
        str | None,
        typer.Option(metavar="STUDY_OR_DESIGNS", help="A study, or designs with commas between."),
    ] = None,
    limits: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Limits of your own.", show_default="built in"),
    ] = None,
    markdown: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also append the table to this file.")
    ] = None,
) -> None:
    """Fail if area, Fmax, cycles or power regressed, or if a design failed or is missing."""
    import aebench_analysis as analysis
    from aebench.cli.records import marked, read_folders
    from aebench.cli.sheets import show_sheet
    from aebench.locations import CONFIGS
    from aebench.schema import load

    allowed = load(analysis.Limits, limits or CONFIGS / "limits.toml")
    before, after = read_folders(base), marked(read_folders(new))
    designs, clocks = (None, []) if only is None else _selection(only, before, after)
    comparison = analysis.compare(before, after, allowed, only=designs, clocks_mhz=clocks)
    show_sheet(comparison.sheet())
    out.print(comparison.summary, style="green" if comparison.passed else "bold red")
    if markdown:
        markdown.parent.mkdir(parents=True, exist_ok=True)
        with markdown.open("a", encoding="utf-8") as file:
            file.write(comparison.markdown() + "\n")
    raise typer.Exit(0 if comparison.passed else 1)


def _selection(only: str, *sides: "Results") -> tuple[list[str], list[float | None]]:
    """The designs that `--only` names, and the clocks that a study asks for."""
    from aebench.catalog.named import configs_in
    from aebench.catalog.study import load_study, unambiguous_study
    from aebench.cli.studies import design_names
    from aebench.schema import suggestion

    studies = configs_in("studies")
    if only in studies or only.endswith(".toml"):
        study = load_study(unambiguous_study(only))
        return design_names(study), [None, *study.clocks_mhz]
    known = {entry.design for side in sides for entry in side.entries}
    designs = only.replace(",", " ").split()
    for name in designs or [only]:
        if name not in known:
            raise RequestError(
                f"--only: {name!r} is no study, and neither folder has a record of it."
                + suggestion(name, [*studies, *sorted(known)])
            )
    return designs, []
