"""Gathers records into entries."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

from aebench.record import Record
from aebench_analysis.entries import Entry, Key, Setting
from aebench_analysis.methods import same_source
from aebench_analysis.reading import Found, read_folder


@dataclass(frozen=True)
class Results:
    entries: tuple[Entry, ...]
    notices: tuple[str, ...] = ()  # Records and files that were left out, and why.
    skipped: tuple[Path, ...] = ()  # Files that are no records.

    @cached_property
    def _index(self) -> dict[tuple[Key, Setting], Entry]:
        return {(entry.key, entry.setting): entry for entry in self.entries}

    @property
    def settings(self) -> list[Setting]:
        return sorted({entry.setting for entry in self.entries}, key=lambda s: s.order)

    @property
    def shared_settings(self) -> list[Setting]:
        """Without the clocks that only a sweep has."""
        shared = {entry.setting for entry in self.entries if not entry.sweep}
        return [setting for setting in self.settings if setting in shared]

    def at(self, setting: Setting) -> list[Entry]:
        return [entry for entry in self.entries if entry.setting == setting]

    def entry(self, design: str, setting: Setting) -> Entry:
        """A design without a record gives an entry whose status is `missing`.

        Of a user's core and a built-in design of one name, it is the user's.
        """
        found = (self._index.get((Key(design, outside), setting)) for outside in (True, False))
        return next(filter(None, found), Entry(design, setting))

    def counterpart(self, entry: Entry, setting: Setting) -> Entry:
        """The same design here, and not a namesake, as far as the records tell."""
        if same := self._index.get((entry.key, setting)):
            return same
        other = self.entry(entry.design, setting)
        told = all(r.built_in is not None for r in (*entry.records, *other.records))
        return Entry(entry.design, setting) if told else other

    def without_namesakes(self, built_in: Mapping[str, bool]) -> "Results":
        """`built_in` says for some names whether they mean the built-in design or a user's."""

        def meant(entry: Entry) -> bool:
            return {entry.built_in, built_in.get(entry.design)} != {True, False}

        return replace(self, entries=tuple(filter(meant, self.entries)))

    def beside(self, others: "Results", settings: Iterable[Setting]) -> "Results":
        """With the other designs that `others` holds at these settings."""
        added = [
            entry
            for setting in settings
            for entry in others.at(setting)
            if (entry.key, setting) not in self._index
        ]
        return replace(self, entries=(*self.entries, *added))

    def marked(
        self,
        *,
        own: Callable[[str], bool] = lambda design: False,
        stale: Callable[[Record], Iterable[str]] = lambda record: (),
    ) -> "Results":
        """With the user's own designs highlighted, and the reasons for which a record is stale.

        Where a user's core has a built-in design's name, the name stands for the user's.
        """
        outside = {entry.design for entry in self.entries if entry.key.outside}

        def mark(entry: Entry) -> Entry:
            judged = (record for record in entry.records if record.built_in is not False)
            return replace(
                entry,
                own=own(entry.design) and (entry.key.outside or entry.design not in outside),
                stale=tuple(dict.fromkeys(reason for r in judged for reason in stale(r))),
            )

        return replace(self, entries=tuple(map(mark, self.entries)))


def read_results(*folders: Path | str, built_in: Collection[str] | None = None) -> Results:
    """Of two records with the same identity, that of the earlier folder counts.

    A record of schema 1 does not tell whether its design is built in; the names in `built_in` do.
    """
    return gather((read_folder(Path(folder)) for folder in folders), built_in)


def gather(folders: Iterable[Found], built_in: Collection[str] | None) -> Results:
    """As `read_results`, for folders that have been read."""
    found: dict[tuple[Key, Setting], _Seeds] = {}
    notices: list[str] = []
    skipped: list[Path] = []
    for number, held in enumerate(folders):
        notices += held.notices
        skipped += held.skipped
        for path, record in held.records.items():
            known = record.built_in
            if known is None and built_in is not None:
                known = record.design in built_in
            identity = Key(record.design, known is False), Setting.of(record)
            seeds = found.setdefault(identity, _Seeds(known))
            notices += filter(None, [seeds.add(_Source(record, path, number))])
    entries = sorted((s.entry() for s in found.values()), key=lambda e: (e.setting.order, e.key))
    return Results(tuple(entries), tuple(dict.fromkeys(notices)), tuple(skipped))


@dataclass(frozen=True)
class _Source:
    record: Record
    path: Path
    folder: int


@dataclass
class _Seeds:
    """The records of one design at one setting. The first one decides which others belong."""

    built_in: bool | None
    kept: dict[int, _Source] = field(default_factory=dict)
    left_out: list[Record] = field(default_factory=list)

    def add(self, source: _Source) -> str | None:
        """Returns a notice, if the record is not used."""
        record = source.record
        subject = f"{record.design} ({Setting.of(record)})"
        if rival := self.kept.get(record.seed):
            if rival.record == record:
                return None
            if rival.folder == source.folder:  # Between folders, the caller chose by their order.
                self.left_out.append(record)
            return (
                f"{subject} has several records of seed {record.seed};"
                " the first that was found is used."
            )
        for seed, other in self.kept.items():
            if not same_source(other.record, record):
                self.left_out.append(record)
                return (
                    f"Seed {record.seed} of {subject} is left out: its RTL or method is not that"
                    f" of seed {seed}."
                )
        self.kept[record.seed] = source
        return None

    def entry(self) -> Entry:
        seeds = [self.kept[seed] for seed in sorted(self.kept)]
        pictures = (
            picture
            for path in (seed.path for seed in seeds if seed.record.metrics)
            for picture in (path.with_suffix(".files") / "layout.png", path.with_suffix(".png"))
            if picture.is_file()
        )
        first = seeds[0].record
        return Entry(
            design=first.design,
            setting=Setting.of(first),
            records=tuple(seed.record for seed in seeds),
            group=first.group,
            interface=first.interface,
            picture=next(pictures, None),
            built_in=self.built_in,
            left_out=tuple(self.left_out),
        )
