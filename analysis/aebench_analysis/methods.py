"""Whether records were measured in the same way."""

from collections.abc import Sequence

from aebench.record import Record
from aebench_analysis.entries import Entry, by_interface

_HASHES = {"settings_sha256": "settings", "pdk_sha256": "PDK", "flow_sha256": "flow code"}


def method_differences(one: Record, other: Record) -> list[str]:
    """A tool that only one of them needed, for VHDL or for glitches, is no difference."""
    a, b = one.provenance, other.provenance
    shared = sorted(a.tools.keys() & b.tools.keys())
    found = [f"{t} {a.tools[t]} → {b.tools[t]}" for t in shared if a.tools[t] != b.tools[t]]
    found += [name for key, name in _HASHES.items() if getattr(a, key) != getattr(b, key)]
    if a.layout_sha256 and b.layout_sha256 and a.layout_sha256 != b.layout_sha256:
        found.append("layout code or settings")
    return found


def by_method(entries: Sequence[Entry]) -> dict[str, list[Entry]]:
    """The entries that have records, under the names A, B and so on; A is the most common."""
    sets: list[list[Entry]] = []
    for entry in (entry for entry in entries if entry.records):
        for members in sets:
            if not any(method_differences(m.records[0], entry.records[0]) for m in members):
                members.append(entry)
                break
        else:
            sets.append([entry])
    sets.sort(key=lambda members: (-len(members), all(member.own for member in members)))
    return {_letters(index): members for index, members in enumerate(sets)}


def _letters(index: int) -> str:
    return (_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def cautions(entries: Sequence[Entry]) -> list[str]:
    """What a reader must know before trusting a comparison of these entries."""
    found = []
    if len(by_method(entries)) > 1:
        found.append("methods differ")
    if len(by_interface(entries)) > 1:
        found.append("interfaces differ")
    if any(entry.stale for entry in entries):
        found.append("stale records")
    if any(entry.failures and entry.metrics for entry in entries):
        found.append("failed seeds left out")
    return found
