"""What a site holds, in the order that it is offered, and the names that addresses use."""

import hashlib
from collections.abc import Collection, Sequence

from aebench_analysis.entries import Entry, Key
from aebench_analysis.families import Families
from aebench_analysis.report.section import Section

Data = dict[str, object]  # As JSON.
FIRST_TECH = "sky130hd"  # That of the published layouts. The others keep the report's order.


class Catalogue:
    def __init__(
        self, sections: Sequence[Section], families: Families, downloads: Collection[str]
    ) -> None:
        self.families = families
        self.downloads = frozenset(downloads)
        techs = [FIRST_TECH, *(section.tech for section in sections)]
        by_tech = sorted(sections, key=lambda section: techs.index(section.tech))
        self.others = [section for section in by_tech if not _is_table(section)]
        self.tables = sorted(
            filter(_is_table, sections),
            key=lambda section: (techs.index(section.tech), section.entries[0].setting.order),
        )
        entries = {
            (entry.key, entry.setting): entry
            for section in (*self.tables, *self.others)
            for entry in section.entries
            if entry.records
        }
        self.entries = families.sort(entries.values())
        self.designs: dict[Key, list[Entry]] = {}
        for entry in self.entries:
            self.designs.setdefault(entry.key, []).append(entry)

    @property
    def lead(self) -> Section | None:
        """The table that the site opens on. The user's own core is what they came for."""

        def wanted(section: Section) -> tuple[bool, bool]:
            measured = [entry for entry in section.entries if entry.metrics]
            return any(entry.own for entry in measured), bool(measured)

        return max(self.tables, key=wanted, default=None)

    def address(self, key: Key) -> str:
        """The design's name. No name holds the `+` that tells a namesake from a built-in design."""
        namesake = key.outside and Key(key.design, False) in self.designs
        return f"{key.design}+outside" if namesake else key.design

    def stem(self, key: Key) -> str:
        """Of a design's files, whatever its name holds."""
        return hashlib.sha256(self.address(key).encode(errors="replace")).hexdigest()[:16]


def _is_table(section: Section) -> bool:
    return {entry.setting for entry in section.entries} == {section.setting}
