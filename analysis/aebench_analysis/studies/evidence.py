"""Which figures a verdict rests on, and whether they can carry it."""

from collections.abc import Sequence
from dataclasses import dataclass

from aebench_analysis import power_kinds
from aebench_analysis.entries import Entry, Spread
from aebench_analysis.methods import cautions
from aebench_analysis.quantities import LONG_MESSAGES, Basis, Quantity
from aebench_analysis.sheets import Cell, Tone, some
from aebench_analysis.studies.plan import Judged

HOLDS, WEAKER, FAILS = "holds", "holds in direction only", "does not hold"
WITHIN_NOISE = "holds within the noise"
BETTER, WORSE, TIED = "better", "worse", "tied"
NOT_ESTABLISHED, NOT_MEASURED = "not established", "not measured"

_TONES: dict[str, Tone] = {
    HOLDS: "good",
    WITHIN_NOISE: "good",
    BETTER: "good",
    FAILS: "bad",
    WORSE: "bad",
}

GLITCH_NOTE = (
    "Not established: activity without glitches flatters deep logic, so this verdict on power"
    " needs records with glitches on both sides."
)


@dataclass(frozen=True)
class Evidence:
    entries: Sequence[Entry]
    basis: Basis = LONG_MESSAGES
    on_power: bool = False
    established: bool = True

    @classmethod
    def gather(cls, item: Judged, entries: Sequence[Entry], *quantities: Quantity) -> "Evidence":
        """Figures with glitches are used if every side has them, and never for one side only."""
        on_power = any(quantity.power_exponent for quantity in quantities)
        basis = power_kinds.common(entries, Basis(workload=item.workload))
        established = basis.glitch or not on_power or item.zero_delay_power
        return cls(entries, basis, on_power, established)

    def spreads(self, quantity: Quantity) -> dict[str, Spread | None]:
        return {entry.design: entry.spread(quantity, self.basis) for entry in self.entries}

    @property
    def activity(self) -> str:
        return self.basis.kind if self.on_power else ""

    @property
    def without_glitches(self) -> bool:
        return self.on_power and not self.basis.glitch

    def verdict(self, word: str) -> Cell:
        """`word` is what the figures say, taken at face value."""
        if word == NOT_MEASURED:
            return Cell(word, tone="unsure")
        word = word if self.established else NOT_ESTABLISHED
        return Cell(word, detail=", ".join(cautions(self.entries)), tone=_TONES.get(word, "unsure"))

    def gaps(self, *quantities: Quantity) -> str:
        """Why there is no verdict."""
        lacking: dict[str, list[str]] = {}
        for entry in self.entries:
            if not all(entry.spread(quantity, self.basis) for quantity in quantities):
                lacking.setdefault(self._why(entry), []).append(entry.design)
        return "; ".join(f"{why}: {some(names)}" for why, names in lacking.items())

    def _why(self, entry: Entry) -> str:
        if not entry.metrics:
            return entry.status
        workload = self.basis.workload
        if workload and workload not in entry.metrics[0].cycles.workloads:
            return f"no workload {workload}"
        return "no such figure"
