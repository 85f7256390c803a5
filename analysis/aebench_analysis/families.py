"""The order, titles and colours of the families of designs, the same throughout a report."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from aebench_analysis.entries import Entry

# Paul Tol's "muted" scheme, which is safe for colour-blind readers.
COLOURS = (
    "#332288",
    "#88CCEE",
    "#44AA99",
    "#117733",
    "#999933",
    "#DDCC77",
    "#CC6677",
    "#882255",
    "#AA4499",
)
# These tell apart the families that share a colour.
_HATCHES = ("", "//////", "xxxxxx", "......")
_MARKERS = ("o", "s", "^", "D", "v", "P", "X")


@dataclass(frozen=True)
class Family:
    place: int
    title: str

    @property
    def colour(self) -> str:
        return COLOURS[self.place % len(COLOURS)]

    @property
    def hatch(self) -> str:
        return _HATCHES[self.place // len(COLOURS) % len(_HATCHES)]

    @property
    def marker(self) -> str:
        return _MARKERS[self.place % len(_MARKERS)]


def _group(entry: Entry) -> str:
    return entry.group or ("Outside cores" if entry.source else "")


class Families:
    """First the groups that have a title, then the others by name, and last the user's own."""

    def __init__(self, entries: Iterable[Entry], titles: Mapping[str, str]) -> None:
        held = sorted((entry.own, _group(entry)) for entry in entries if entry.records)
        groups = dict.fromkeys([*titles, *(group for _, group in held)])
        self._families = {
            group: Family(place, titles.get(group) or group or "Other")
            for place, group in enumerate(groups)
        }

    def __getitem__(self, entry: Entry) -> Family:
        if not entry.records:
            return Family(len(self._families), "No record")
        return self._families[_group(entry)]

    def sort(self, entries: Iterable[Entry]) -> list[Entry]:
        return sorted(entries, key=lambda e: (self[e].place, e.design.split("@"), e.key))
