"""Sentences on waived tests, masking, parts that are not counted, and where a core comes from."""

from collections.abc import Iterable, Iterator, Sequence

from aebench_analysis.entries import Entry
from aebench_analysis.sheets import digits, listed, some

WAIVED_SIGN, UNCOUNTED_SIGN = "‡", "§"


def signs(*entries: Entry) -> str:
    """What follows a name in a figure. `legend` explains it."""
    shown = {
        "†": any(entry.stale for entry in entries),
        WAIVED_SIGN: any(entry.waived for entry in entries),
        UNCOUNTED_SIGN: any(_build(entry) for entry in entries),
    }
    return "".join(f" {sign}" for sign, applies in shown.items() if applies)


def legend(entries: Iterable[Entry]) -> str:
    """The end of a caption."""
    entries = list(entries)
    failing = dict.fromkeys(f"{e.design} ({', '.join(e.waived)})" for e in entries if e.waived)
    built = dict.fromkeys(f"{e.design} ({', '.join(_build(e))})" for e in entries if _build(e))
    text = f" {WAIVED_SIGN} Fails waived tests: {some(list(failing))}." if failing else ""
    return text + (f" {UNCOUNTED_SIGN} Masked or two-pass: {some(list(built))}." if built else "")


def _build(entry: Entry) -> tuple[str, ...]:
    """The caveats that are no fault."""
    return entry.caveats[bool(entry.waived) :]


def named(entry: Entry) -> str:
    """The name, for a place that has no column of notes."""
    return f"{entry.design} [{', '.join(entry.caveats)}]" if entry.caveats else entry.design


def failure(entry: Entry) -> str:
    tests = f"test{'s' * (len(entry.waived) > 1)} of {listed(entry.waived)}"
    return f"{entry.design} fails the {tests}, which its manifest waives."


def sentences(entries: Sequence[Entry]) -> Iterator[str]:
    """For the notes under a table, and for the methods paragraph."""
    yield from (failure(entry) for entry in entries if entry.waived)
    for entry in entries:
        if entry.shares > 1:
            bits = entry.random_bits_per_bit
            use = f", and takes {digits(bits)} random bits per message bit" if bits else ""
            yield f"{entry.design} is masked with {entry.shares} shares{use}."
    for part in dict.fromkeys(part for entry in entries for part in entry.not_counted):
        needing = listed(list(dict.fromkeys(e.design for e in entries if part in e.not_counted)))
        what = "FIFO that holds the message for the second pass" if part == "FIFO" else part
        yield f"For {needing}, area and power leave out the {what}."
    yield from sources(entries)


def sources(entries: Iterable[Entry]) -> Iterator[str]:
    return (f"Source of {entry.design}: {entry.source}." for entry in entries if entry.source)


def fields(entry: Entry) -> dict[str, object]:
    """For programs."""
    return {
        "waived": list(entry.waived),
        "shares": entry.shares if entry.metrics else None,
        "random_bits_per_bit": entry.random_bits_per_bit,
        "not_counted": list(entry.not_counted),
        "source": entry.source.model_dump() if entry.source else None,
    }
