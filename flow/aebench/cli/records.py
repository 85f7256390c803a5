"""Records for the analysis, with what only the flow knows of them."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path

from aebench.catalog.design import built_in
from aebench.errors import RequestError
from aebench.locations import PUBLISHED_RECORDS
from aebench.record import Record, read_record, record_path
from aebench.staleness import published_reasons, stale_reasons
from aebench_analysis import Entry, Results, read_results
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
    """A design that is neither built in nor among the published records is the user's own."""
    known, own = built_in(), set(highlight)
    for entry in results.entries:
        if not (entry.design in known if entry.built_in is None else entry.built_in):
            own.add(entry.design)

    def mark_published(entry: Entry) -> Entry:
        if not (entry.key.outside and all(map(_is_published, entry.records))):
            return entry
        reasons = (reason for record in entry.records for reason in published_reasons(record))
        return replace(entry, own=entry.design in highlight, stale=tuple(dict.fromkeys(reasons)))

    results = results.marked(own=own.__contains__, stale=stale_reasons)
    return replace(results, entries=tuple(map(mark_published, results.entries)))


def _is_published(record: Record) -> bool:
    """Of an outside core, which is published only with its source."""
    if not record.source:
        return False
    identity = record.design, record.requested_clock_mhz, record.seed
    path = record_path(PUBLISHED_RECORDS, record.tech, record.stage, *identity)
    return path.is_file() and read_record(path) == record
