"""Writes a report over the last one, and touches no file that a report did not make."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from pathlib import Path

from aebench.record import RecordError
from aebench_analysis.families import Families
from aebench_analysis.report.selection import EVERYTHING, Selection
from aebench_analysis.results import Results
from aebench_analysis.studies.plan import Study

LIST = ".aebench-report"  # The files that the report made, one a line.


def write_report(
    results: Results,
    out: Path | str,
    *,
    studies: Sequence[Study] = (),
    required: Collection[str] = (),
    families: Mapping[str, str] | None = None,
    selection: Selection = EVERYTHING,
    progress: Callable[[str], object] = lambda folder: None,
) -> Path:
    """Returns the site's page.

    The studies named in `required` are shown even where they were not run. `families` gives the
    title of each group of designs, in the order of the tables.
    """
    # These bring matplotlib, which the other commands do without.
    from aebench_analysis.report.contents import sections
    from aebench_analysis.report.files import report_files
    from aebench_analysis.site import PAGE

    shown = sections(results, studies, required, families, selection)
    folder = Path(out)
    folder.mkdir(parents=True, exist_ok=True)
    _refuse_foreign(folder, [PAGE, "README.md"])
    files = report_files(
        shown, Families(results.entries, families or {}), results.notices, progress
    )
    replace_files(folder, files)
    return folder / PAGE


def replace_files(folder: Path, files: Mapping[str, bytes]) -> None:
    _refuse_foreign(folder, files)
    old = _listed(folder)
    # Listed before they are written, so that an interrupted run leaves nothing that looks foreign.
    _write_list(folder, old | files.keys())
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    for path in (folder / name for name in old - files.keys()):
        if path.is_file() and path.resolve().is_relative_to(folder.resolve()):
            path.unlink()
            if not any(path.parent.iterdir()):
                path.parent.rmdir()
    _write_list(folder, files)


def _listed(folder: Path) -> set[str]:
    path = folder / LIST
    return set(path.read_text("utf-8", "replace").splitlines()) if path.exists() else set()


def _write_list(folder: Path, names: Iterable[str]) -> None:
    draft = folder / f"{LIST}.new"
    draft.write_text("".join(f"{name}\n" for name in sorted(names)), "utf-8")
    draft.replace(folder / LIST)


def _refuse_foreign(folder: Path, names: Iterable[str]) -> None:
    ours = _listed(folder)
    for name in names:
        if name not in ours and (folder / name).exists():
            raise RecordError(
                f"the report would overwrite {folder / name}, which no report made."
                " Move that file, or write the report to another folder."
            )
