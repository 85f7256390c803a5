"""The best design under a designer's constraints."""

from dataclasses import dataclass
from typing import Literal

from aebench.record import RecordError
from aebench_analysis import quantities as q
from aebench_analysis.entries import Entry, Setting, by_interface
from aebench_analysis.marks import Marks
from aebench_analysis.quantities import Basis, Quantity
from aebench_analysis.ranking import ranks
from aebench_analysis.results import Results
from aebench_analysis.sheets import Cell, Column, Row, Sheet, digits, with_range

Goal = Literal["area", "energy", "power", "throughput", "throughput-per-area"]

_GOALS: dict[Goal, Quantity] = {
    "area": q.AREA,
    "energy": q.ENERGY,
    "power": q.POWER,
    "throughput": q.THROUGHPUT,
    "throughput-per-area": q.THROUGHPUT_PER_AREA,
}
SHOWN = (q.AREA, q.FMAX, q.THROUGHPUT, q.THROUGHPUT_PER_AREA, q.POWER, q.ENERGY)


@dataclass(frozen=True, kw_only=True)
class Needs:
    """Throughput is that of whole messages of `message_bytes`, or else of long ones.

    With `glitch`, power and energy are those with glitches.
    """

    goal: Goal = "area"
    message_bytes: int | None = None
    interface: str | None = None
    min_mbps: float | None = None
    min_mhz: float | None = None
    max_kge: float | None = None
    max_mw: float | None = None
    max_pj_per_bit: float | None = None
    glitch: bool = False

    @property
    def basis(self) -> Basis:
        return Basis(message_bytes=self.message_bytes, glitch=self.glitch)

    @property
    def bounds(self) -> dict[Quantity, float]:
        given = {
            q.THROUGHPUT: self.min_mbps,
            q.FMAX: self.min_mhz,
            q.AREA: self.max_kge,
            q.POWER: self.max_mw,
            q.ENERGY: self.max_pj_per_bit,
        }
        return {quantity: bound for quantity, bound in given.items() if bound is not None}


@dataclass(frozen=True)
class Choice:
    needs: Needs
    setting: Setting
    candidates: dict[str, tuple[Entry, ...]]  # For each interface, the best first.
    notices: tuple[str, ...]

    def sheet(self, top: int) -> Sheet:
        goal, basis = _GOALS[self.needs.goal], self.needs.basis
        shown = [entry for members in self.candidates.values() for entry in members[:top]]
        places = ranks([e for members in self.candidates.values() for e in members], goal, basis)
        marks = Marks(shown)
        rows = (
            Row(
                (
                    Cell(str(places[entry.design])),
                    Cell(entry.design),
                    *(with_range(entry.spread(quantity, basis)) for quantity in SHOWN),
                    marks.cell(entry),
                ),
                group=f"Interface {entry.interface}",
            )
            for entry in shown
        )
        wanted = [f"{'Most' if goal.higher_is_better else 'Least'} {goal.name.lower()}"]
        wanted += [
            f"at {'least' if quantity.higher_is_better else 'most'} {bound:g} {quantity.unit}"
            for quantity, bound in self.needs.bounds.items()
        ]
        size = f"{basis.message_bytes}-byte" if basis.message_bytes else "long"
        columns = (Column(quantity.unit) for quantity in SHOWN)
        return Sheet(
            "pick",
            f"{', '.join(wanted)} ({self.setting}). Throughput is for {size} messages; power and"
            f" energy are for the power workload, with{'' if basis.glitch else 'out'} glitches.",
            (Column("Rank"), Column("Design", "name"), *columns, Column("Notes", "name")),
            tuple(rows),
            (*marks.notes(), *self.notices),
        ).without_empty_columns()


def pick(results: Results, setting: Setting, needs: Needs) -> Choice:
    """Designs are judged by their medians over seeds, and only against their own interface."""
    if needs.goal not in _GOALS:
        raise RecordError(f"there is no goal {needs.goal!r}; choose {', '.join(_GOALS)}.")
    for quantity, bound in needs.bounds.items():
        if not bound > 0:
            raise RecordError(f"a bound in {quantity.unit} must be above zero, not {bound:g}.")
    goal, basis = _GOALS[needs.goal], needs.basis
    timed = _pool(results, setting, needs)
    pool = [entry for entry in timed if entry.spread(q.POWER, basis)]
    if not pool:
        raise RecordError(f"no record for {setting} has glitches; use `aebench bench --glitch`.")

    def cost(entry: Entry, quantity: Quantity) -> float:
        return _as_cost(quantity, entry.value(quantity, basis) or 0)

    fitting = [
        entry
        for entry in sorted(pool, key=lambda entry: (cost(entry, goal), entry.design))
        if all(cost(entry, k) <= _as_cost(k, bound) for k, bound in needs.bounds.items())
    ]
    notices = list(results.notices)
    if failed := [entry.design for entry in results.at(setting) if not entry.metrics]:
        notices.append(f"Left out because they failed: {', '.join(failed)}.")
    if lacking := [entry.design for entry in timed if entry not in pool]:
        notices.append(f"Left out because they have no figure with glitches: {', '.join(lacking)}.")
    for quantity in () if fitting else needs.bounds:
        best = min(pool, key=lambda entry: cost(entry, quantity))
        value = digits(abs(cost(best, quantity)))
        notices.append(
            f"{quantity.name} alone: the best is {best.design}, {value} {quantity.unit}."
        )
    found = by_interface(fitting)
    candidates = {name: tuple(found[name]) for name in by_interface(pool) if name in found}
    return Choice(needs, setting, candidates, tuple(notices))


def _as_cost(quantity: Quantity, value: float) -> float:
    return -value if quantity.higher_is_better else value


def _pool(results: Results, setting: Setting, needs: Needs) -> list[Entry]:
    """The entries that can be judged at all."""
    interfaces = by_interface(results.at(setting))
    if not interfaces:
        raise RecordError(f"there is no good record for {setting}.")
    if needs.interface is not None and needs.interface not in interfaces:
        raise RecordError(
            f"no record for {setting} has the interface {needs.interface!r};"
            f" choose {', '.join(interfaces)}."
        )
    pool = [e for name, es in interfaces.items() if needs.interface in (None, name) for e in es]
    timed = [entry for entry in pool if entry.spread(q.THROUGHPUT, needs.basis)]
    if not timed:
        sizes = sorted({size for e in pool for size in e.metrics[0].throughput_by_bytes_mbps})
        raise RecordError(
            f"messages of {needs.message_bytes} bytes were not measured;"
            f" choose {', '.join(map(str, sizes))}, or leave it out for long ones."
        )
    return timed
