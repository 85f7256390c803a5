"""Which designs a report shows."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from aebench.record import RecordError
from aebench_analysis.entries import Entry
from aebench_analysis.results import Results


@dataclass(frozen=True)
class Selection:
    """None stands for all."""

    designs: Collection[str] | None = None
    interface: str | None = None

    def names(self, design: str) -> bool:
        return self.designs is None or design in self.designs

    def keeps(self, entry: Entry) -> bool:
        return self.names(entry.design) and self.interface in (None, entry.interface)

    def of(self, results: Results) -> Results:
        if kept := tuple(filter(self.keeps, results.entries)):
            return replace(results, entries=kept)
        named = [entry for entry in results.entries if self.names(entry.design)]
        if not named:
            raise RecordError("there are no records to report.")
        held = sorted({entry.interface for entry in named} - {""})
        raise RecordError(
            f"no design to report has the interface {self.interface!r}; choose {', '.join(held)}."
        )


EVERYTHING = Selection()
