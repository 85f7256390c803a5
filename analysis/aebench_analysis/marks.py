"""The column of notes beside a table's rows, and the notes under it that explain them."""

from collections.abc import Iterator, Sequence

from aebench.record import Record
from aebench_analysis import caveats
from aebench_analysis.entries import Entry, cause
from aebench_analysis.methods import by_method, differences, samples
from aebench_analysis.sheets import Cell, Tone


def _proved(record: Record) -> bool:
    return not record.checks or record.checks.equivalence == "proved"


def _limits_checked(record: Record) -> bool:
    """Only a cell library has limits."""
    checks, cost = record.checks, record.cost
    if not (checks and cost and cost.unit == "kGE"):
        return True
    return None not in (checks.slew_violations, checks.capacitance_violations)


_CHECKS = {
    "proof": (_proved, "the netlist was simulated, but not proved equivalent to the RTL."),
    "limit check": (
        _limits_checked,
        "the netlist may exceed the library's limits on slew and capacitance, where delays are"
        " extrapolated.",
    ),
}


def lacking_checks(entry: Entry) -> list[str]:
    return [name for name, (made, _) in _CHECKS.items() if not all(map(made, entry.records))]


class Marks:
    def __init__(self, entries: Sequence[Entry]) -> None:
        self._entries = entries
        self._methods = by_method(entries)
        self._method_of = {e.key: name for name, es in self._methods.items() for e in es}

    def cell(self, entry: Entry) -> Cell:
        marks = [entry.status] if entry.status != "ok" else []
        words = *marks, *self._words(entry)
        tone: Tone = "bad" if marks or entry.waived else "unsure" if entry.stale else ""
        return Cell(", ".join(words), tone=tone, marks=words)

    def method(self, entry: Entry) -> str:
        return self._method_of.get(entry.key, "")

    def _words(self, entry: Entry) -> Iterator[str]:
        yield from entry.caveats
        if entry.own:
            yield "own core"
        if entry.source and entry.source.patched:
            yield "patched"
        if entry.stale:
            yield "stale"
        if lacking := lacking_checks(entry):
            yield f"no {' or '.join(lacking)}"
        if any(record.checks and record.checks.wrapper for record in entry.records):
            yield "wrapper not counted"
        if self.method(entry) not in ("", "A"):
            yield f"method {self.method(entry)}"
        if len(entry.records) > 1:
            good, seeds = len(entry.metrics), len(entry.records)
            yield f"{seeds} seeds" if good == seeds else f"{good} of {seeds} seeds"
        if entry.metrics and (passes := entry.metrics[0].cycles.passes) > 1:
            yield f"{passes} passes"

    def notes(self) -> Iterator[str]:
        entries = self._entries
        yield from caveats.sentences(entries)
        if any(len(entry.metrics) > 1 for entry in entries):
            yield "Over several seeds a figure is the median, with its range."
        if any(entry.metrics and entry.metrics[0].cycles.passes > 1 for entry in entries):
            yield (
                "Passes: the core does not buffer the message, so the host sends it again."
                " The cycles of all passes are counted."
            )
        if stale := sorted({reason for entry in entries for reason in entry.stale}):
            yield f"Stale: a new run may give other figures. Changed since: {', '.join(stale)}."
        for name, (_, meaning) in _CHECKS.items():
            if any(name in lacking_checks(entry) for entry in entries):
                yield f"No {name}: {meaning}"
        usual = samples(r for entry in self._methods.get("A", ()) for r in entry.records)
        for name, members in list(self._methods.items())[1:]:
            found = differences(usual, members[0].records)
            yield (
                f"Method {name} is not that of the unmarked rows; compare them with care."
                f" It differs in: {', '.join(found) or 'tool versions'}."
            )
        for entry in entries:
            for record in entry.failures:
                seed = f" with seed {record.seed}" if len(entry.records) > 1 else ""
                yield f"{entry.design} failed{seed}: {cause(record)}"
