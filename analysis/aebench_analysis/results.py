"""Finds records in folders, and gathers them into entries."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from aebench.record import Metrics, Record, RecordError, read_record
from aebench_analysis.entries import STAGES, Entry, Setting
from aebench_analysis.methods import method_differences


@dataclass(frozen=True)
class Results:
    entries: tuple[Entry, ...]
    notices: tuple[str, ...] = ()  # Records that were left out, and why.

    @property
    def settings(self) -> list[Setting]:
        return sorted({entry.setting for entry in self.entries}, key=lambda s: s.order)

    def at(self, setting: Setting) -> list[Entry]:
        return [entry for entry in self.entries if entry.setting == setting]

    def entry(self, design: str, setting: Setting) -> Entry:
        """A design without a record gives an entry whose status is `missing`."""
        found = (entry for entry in self.at(setting) if entry.design == design)
        return next(found, Entry(design, setting))

    def beside(self, others: "Results", settings: Iterable[Setting]) -> "Results":
        """With the other designs that `others` holds at these settings."""
        added = [
            entry
            for setting in settings
            for entry in others.at(setting)
            if not self.entry(entry.design, setting).records
        ]
        return replace(self, entries=(*self.entries, *added))

    def marked(
        self,
        *,
        own: Callable[[str], bool] = lambda design: False,
        stale: Callable[[Record], Iterable[str]] = lambda record: (),
    ) -> "Results":
        """With the user's own designs highlighted, and the reasons for which a record is stale."""
        entries = (
            replace(entry, own=own(entry.design), stale=tuple(stale(entry.records[0])))
            for entry in self.entries
        )
        return replace(self, entries=tuple(entries))


def read_results(*folders: Path | str) -> Results:
    """Of two records with the same identity, that of the earlier folder counts."""
    found: dict[tuple[str, Setting], dict[int, tuple[Record, Path]]] = {}
    notices = []
    for path in (path for folder in folders for path in record_files(Path(folder))):
        record = _checked(path)
        setting = Setting.of(record)
        seeds = found.setdefault((record.design, setting), {})
        kept, _ = seeds.setdefault(record.seed, (record, path))
        if kept != record:
            notices.append(
                f"{record.design} ({setting}) has several records of seed {record.seed};"
                " the first that was found is used."
            )
        elif not _same_source(next(iter(seeds.values()))[0], record):
            notices.append(
                f"Seed {record.seed} of {record.design} ({setting}) is left out: its RTL or"
                f" method is not that of seed {next(iter(seeds))}."
            )
            del seeds[record.seed]
    entries = [_entry([seeds[seed] for seed in sorted(seeds)]) for seeds in found.values()]
    entries.sort(key=lambda entry: (entry.setting.order, entry.design))
    return Results(tuple(entries), tuple(dict.fromkeys(notices)))


def record_files(folder: Path) -> Iterator[Path]:
    """`folder` is an output folder, one of its technologies or stages, or a single record."""
    if folder.is_file():
        yield folder
        return
    if not folder.is_dir():
        raise RecordError(f"there is no folder {folder}.")
    patterns = ["*.json", *(f"{up}{stage}/*.json" for up in ("", "*/") for stage in STAGES)]
    paths = [path for pattern in patterns for path in folder.glob(pattern)]
    # By stem, so that a design's default seed comes before its others.
    for path in sorted(paths, key=lambda path: (path.parent, path.stem)):
        if not any(part.startswith(".") for part in path.relative_to(folder).parts):
            yield path


def _checked(path: Path) -> Record:
    """A figure that is not a number would pass every comparison."""
    record = read_record(path)
    if record.status == "failed":
        return record.model_copy(update={"metrics": None, "checks": None})
    if record.metrics is None or record.checks is None:
        raise RecordError(f"{path} has the status ok, but no metrics or no checks.")
    for key, field in Metrics.model_fields.items():
        value = getattr(record.metrics, key)
        if (field.annotation is float or key == "block_bits") and not 0 < value < math.inf:
            raise RecordError(f"{path}: metrics.{key} is {value}, not a positive number.")
    return record


def _same_source(one: Record, other: Record) -> bool:
    same_rtl = one.provenance.rtl_sha256 == other.provenance.rtl_sha256
    return same_rtl and not method_differences(one, other)


def _entry(seeds: list[tuple[Record, Path]]) -> Entry:
    pictures = (
        picture
        for record, path in seeds
        if record.metrics
        for picture in (path.with_suffix(".files") / "layout.png", path.with_suffix(".png"))
        if picture.is_file()
    )
    first = seeds[0][0]
    return Entry(
        design=first.design,
        setting=Setting.of(first),
        records=tuple(record for record, _ in seeds),
        group=first.group,
        interface=first.interface,
        picture=next(pictures, None),
    )
