"""Records for the analysis, with what only the flow knows of them."""

from collections.abc import Collection, Sequence
from pathlib import Path

from aebench.catalog.design import built_in
from aebench.errors import RequestError
from aebench.locations import PUBLISHED_RECORDS
from aebench.staleness import stale_reasons
from aebench_analysis import Results, read_results
from aebench_analysis.reading import read_folder
from aebench_analysis.results import gather


def read_folders(*folders: Path) -> Results:
    return read_results(*folders, built_in=built_in())


def read_given(folders: Sequence[Path]) -> Results:
    found = []
    for folder in folders:
        found.append(read_folder(folder))
        if not found[-1].records:
            raise RequestError(
                f"{folder} holds no records. `aebench bench --out DIR` writes them as"
                " DIR/TECH/STAGE/DESIGN.json."
            )
    return gather(found, built_in())


def read_published() -> Results:
    return read_folders(PUBLISHED_RECORDS) if PUBLISHED_RECORDS.is_dir() else Results(())


def marked(results: Results, highlight: Collection[str] = ()) -> Results:
    """A design that is not built in is the user's own."""
    known, own = built_in(), set(highlight)
    for entry in results.entries:
        if not (entry.design in known if entry.built_in is None else entry.built_in):
            own.add(entry.design)
    return results.marked(own=own.__contains__, stale=stale_reasons)
