"""Whether records were measured in the same way."""

from collections.abc import Iterable, Mapping, Sequence

from aebench.record import Record
from aebench_analysis.caveats import named
from aebench_analysis.entries import Entry, by_interface

_HASHES = {"settings_sha256": "settings", "pdk_sha256": "PDK", "flow_sha256": "flow code"}


def method_differences(one: Record, other: Record) -> list[str]:
    """A tool or a probe that only one of them needed, for VHDL or glitches, is no difference."""
    a, b = one.provenance, other.provenance
    found = [f"{t} {a.tools[t]} → {b.tools[t]}" for t in _differing(a.tools, b.tools)]
    found += [name for key, name in _HASHES.items() if getattr(a, key) != getattr(b, key)]
    if a.layout_sha256 and b.layout_sha256 and a.layout_sha256 != b.layout_sha256:
        found.append("layout code or settings")
    return found + [f"{name} probe" for name in _differing(a.probes or {}, b.probes or {})]


def same_source(one: Record, other: Record) -> bool:
    """Seeds may differ in their tests and model, which check a design but do not shape it."""
    same_rtl = one.provenance.rtl_sha256 == other.provenance.rtl_sha256
    return same_rtl and not method_differences(one, other)


def _differing(one: Mapping[str, str], other: Mapping[str, str]) -> list[str]:
    return sorted(name for name in one.keys() & other.keys() if one[name] != other[name])


def samples(records: Iterable[Record]) -> list[Record]:
    """One record for each way in which these were measured."""
    compared = {"tools", "layout_sha256", "probes", *_HASHES}
    return list({r.provenance.model_dump_json(include=compared): r for r in records}.values())


def differences(ones: Sequence[Record], others: Sequence[Record]) -> list[str]:
    found = (d for one in ones for other in others for d in method_differences(one, other))
    return list(dict.fromkeys(found))


def by_method(entries: Sequence[Entry]) -> dict[str, list[Entry]]:
    """The entries that have records, under the names A, B and so on.

    A is the most common, but the method of a current built-in design comes before an outdated one.
    """
    sets: list[tuple[list[Entry], list[Record]]] = []
    for entry in (entry for entry in entries if entry.records):
        for members, ways in sets:
            if not differences(ways, entry.records):
                members.append(entry)
                ways[:] = samples([*ways, *entry.records])
                break
        else:
            sets.append(([entry], samples(entry.records)))
    groups = [members for members, _ in sets]
    groups.sort(
        key=lambda members: (
            all(member.stale or member.own for member in members),
            -len(members),
            all(member.own for member in members),
        )
    )
    return {_letters(index): members for index, members in enumerate(groups)}


def _letters(index: int) -> str:
    return (_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def cautions(entries: Sequence[Entry]) -> list[str]:
    """What a reader must know before trusting a comparison of these entries."""
    return [*doubts_about(entries), *dict.fromkeys(named(e) for e in entries if e.caveats)]


def doubts_about(entries: Sequence[Entry]) -> list[str]:
    """The cautions that concern the measurement, and not the cores."""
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
