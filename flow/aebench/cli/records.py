"""Records for the analysis, with what only the flow knows of them."""

from collections.abc import Collection, Sequence
from pathlib import Path

from aebench.catalog.design import built_in
from aebench.errors import RequestError
from aebench.locations import PUBLISHED_RECORDS
from aebench.staleness import stale_reasons
from aebench_analysis import Results, read_results
from aebench_analysis.results import record_files


def read_given(folders: Sequence[Path]) -> Results:
    for folder in folders:
        if not any(record_files(folder)):
            raise RequestError(
                f"{folder} holds no records. `aebench bench --out DIR` writes them as"
                " DIR/TECH/STAGE/DESIGN.json."
            )
    return read_results(*folders)


def read_published() -> Results:
    return read_results(PUBLISHED_RECORDS) if PUBLISHED_RECORDS.is_dir() else Results(())


def marked(results: Results, highlight: Collection[str] = ()) -> Results:
    """A design that is not built in is the user's own."""
    known = built_in()
    return results.marked(own=lambda d: d not in known or d in highlight, stale=stale_reasons)
