"""The best design under a designer's constraints."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, get_args

from aebench.record import RecordError
from aebench_analysis import caveats, power_kinds, security
from aebench_analysis import quantities as q
from aebench_analysis.curves import curves
from aebench_analysis.entries import Entry, Key, Setting, by_interface, costs_of
from aebench_analysis.marks import Marks
from aebench_analysis.quantities import Basis, Costs, Quantity
from aebench_analysis.ranking import Rank, ranks
from aebench_analysis.results import Results
from aebench_analysis.sheets import Cell, Column, Row, Sheet, digits, listed, with_range

Goal = Literal["area", "energy", "power", "throughput", "throughput-per-area"]


def _goal(goal: Goal, costs: Costs) -> Quantity:
    return {
        "area": costs.area,
        "energy": q.ENERGY,
        "power": q.POWER,
        "throughput": q.THROUGHPUT,
        "throughput-per-area": costs.throughput_per_area,
    }[goal]


@dataclass(frozen=True, kw_only=True)
class Needs:
    """Throughput is that of whole messages of `message_bytes`, or else of long ones.

    Power and energy are with glitches, unless no design has them. `glitch` insists on one kind, and
    if it is true, every design without glitches is left out. A design whose records do not state
    its algorithm meets no need of security.
    """

    goal: Goal = "area"
    message_bytes: int | None = None
    interface: str | None = None
    min_mbps: float | None = None
    min_mhz: float | None = None
    max_kge: float | None = None
    max_luts: int | None = None
    max_mw: float | None = None
    max_pj_per_bit: float | None = None
    glitch: bool | None = None
    min_key_bits: int | None = None
    min_tag_bits: int | None = None
    misuse_resistant: bool = False

    @property
    def on_glitches(self) -> bool:
        """Whether the answer depends on which designs have power with glitches."""
        asked = _goal(self.goal, q.IN_KGE), *self.bounds
        return any(k.power_exponent for k in asked) if self.glitch is None else self.glitch

    @property
    def bounds(self) -> dict[Quantity, float]:
        given = {
            q.THROUGHPUT: self.min_mbps,
            q.FMAX: self.min_mhz,
            q.AREA: self.max_kge,
            q.LUTS: self.max_luts,
            q.POWER: self.max_mw,
            q.ENERGY: self.max_pj_per_bit,
        }
        return {quantity: bound for quantity, bound in given.items() if bound is not None}

    @property
    def limits(self) -> list[security.Limit]:
        found = [security.key_limit(self.min_key_bits)] if self.min_key_bits else []
        found += [security.tag_limit(self.min_tag_bits)] if self.min_tag_bits else []
        return found + [security.MISUSE_LIMIT] * self.misuse_resistant

    def is_secure(self, entry: Entry) -> bool:
        return all(limit.met_by(entry) for limit in self.limits)


@dataclass(frozen=True)
class Choice:
    needs: Needs
    setting: Setting
    candidates: dict[str, tuple[Entry, ...]]  # For each interface, the best first.
    notices: tuple[str, ...]
    costs: Costs = q.IN_KGE
    basis: Basis = q.LONG_MESSAGES  # What the designs were judged on.
    among_points: bool = False  # Each design stands with the best of its swept points.

    @property
    def shown(self) -> tuple[Quantity, ...]:
        c, clocks = self.costs, (q.FMAX, q.CLOCK) if self.among_points else (q.FMAX,)
        return c.area, *c.resources, *clocks, q.THROUGHPUT, c.throughput_per_area, q.POWER, q.ENERGY

    @property
    def ranks(self) -> dict[Key, Rank]:
        fitting = [entry for members in self.candidates.values() for entry in members]
        return ranks(fitting, _goal(self.needs.goal, self.costs), self.basis)

    @property
    def warnings(self) -> list[str]:
        """Where an interface's best design fails a waived test, or may have a short key."""
        found = []
        usual = security.key_limit(security.USUAL_KEY_BITS)
        for interface, members in self.candidates.items():
            best = members[0]
            if best.waived:
                sound = [entry for entry in members if not entry.waived]
                instead = _instead(interface, sound, "passes every test")
                found.append(f"{caveats.failure(best)} {instead}")
            if not best.algorithm:
                found.append(f"The key and tag sizes of {best.design} are not recorded.")
            elif not (self.needs.min_key_bits or usual.met_by(best)):
                bits = security.least_key_bits(best.algorithm)
                strong = [entry for entry in members if usual.met_by(entry)]
                instead = _instead(interface, strong, f"has {usual.words}")
                found.append(f"{best.design} rests on a key of only {bits} bits. {instead}")
        return found

    def _ties_not_shown(self, top: int) -> list[str]:
        places = self.ranks
        hidden = [e for members in self.candidates.values() for e in members[top:]]
        first = [caveats.named(entry) for entry in hidden if places[entry.key].place == 1]
        return [f"Also tied for first place: {', '.join(first)}."] if first else []

    def sheet(self, top: int) -> Sheet:
        goal, basis, places = _goal(self.needs.goal, self.costs), self.basis, self.ranks
        shown = [entry for members in self.candidates.values() for entry in members[:top]]
        plain = replace(basis, glitch=False)
        bases = [basis]
        if basis != plain and not power_kinds.common(shown).glitch:
            bases.append(plain)
        figures = [(k, b) for b in bases for k in self.shown if b == basis or k.power_exponent]
        marks = Marks(shown)
        rows = (
            Row(
                (
                    Cell(str(places[entry.key])),
                    Cell(entry.design),
                    *(read(entry) for read in security.COLUMNS.values()),
                    *(with_range(entry.spread(k, b)) for k, b in figures),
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
        wanted += [limit.words for limit in self.needs.limits]
        size = f"{basis.message_bytes}-byte" if basis.message_bytes else "long"
        units = {k: k.label for k in (q.FMAX, q.CLOCK) if self.among_points}
        columns = (
            Column(
                f"{k.unit} ({b.kind})"
                if k.power_exponent and not b.glitch
                else units.get(k, k.unit or k.name)
            )
            for k, b in figures
        )
        power = f" {power_kinds.sentence(bases)} They are those of the power workload."
        if shown and not any(entry.spread(q.POWER, b) for entry in shown for b in bases):
            power = ""
        ties = [self.costs.noise.note(power=bool(goal.power_exponent))] * any(
            places[e.key].tied for e in shown
        )
        at = self.setting
        where = f"{at.library}, {at.stage}, swept and default points" if self.among_points else at
        names = Column("Rank"), Column("Design", "name"), *security.COLUMNS
        notes = *security.notes(shown), *marks.notes()
        return Sheet(
            "pick",
            f"{', '.join(wanted)} ({where}). Throughput is for {size} messages.{power}",
            (*names, *columns, Column("Notes", "name")),
            tuple(rows),
            (*self._ties_not_shown(top), *ties, *notes, *self.notices),
        ).without_empty_columns()


def _instead(interface: str, sound: Sequence[Entry], virtue: str) -> str:
    if not sound:
        return f"No {interface} design that fits {virtue}."
    return f"The best {interface} design that {virtue} is {caveats.named(sound[0])}."


def pick(results: Results, setting: Setting, needs: Needs) -> Choice:
    """Designs are judged by their medians over seeds, and only against their own interface.

    At a setting without a clock, a design that was swept stands with its best point that fits.
    """
    if needs.goal not in get_args(Goal):
        raise RecordError(f"there is no goal {needs.goal!r}; choose {', '.join(get_args(Goal))}.")
    for quantity, bound in needs.bounds.items():
        if not bound > 0:
            raise RecordError(f"a bound in {quantity.unit} must be above zero, not {bound:g}.")
    for bits in (needs.min_key_bits, needs.min_tag_bits):
        if bits is not None and not bits > 0:
            raise RecordError(f"a bound in bits must be above zero, not {bits}.")
    entries, notices = _points(results, setting)
    costs, pool = costs_of(entries), _pool(entries, setting, needs)
    among_points = any(entry.setting != setting for entry in pool)

    def name(entry: Entry) -> str:
        return (
            entry.design if entry.setting == setting else f"{entry.design} at {entry.setting.point}"
        )

    if failed := [name(entry) for entry in entries if not entry.metrics]:
        notices.append(f"Left out because they failed: {', '.join(failed)}.")
    secure = listed([limit.words for limit in needs.limits])
    if secure and (unknown := dict.fromkeys(e.design for e in pool if not e.algorithm)):
        notices.append(
            f"Left out because their records do not state key and tag sizes: {', '.join(unknown)}."
            " Bench them again to record those."
        )
    if not (pool := list(filter(needs.is_secure, pool))):
        notices.append(f"No design is known to have {secure}.")
        return Choice(needs, setting, {}, tuple(notices), costs)
    glitch = power_kinds.leading(pool).glitch if needs.glitch is None else needs.glitch
    goal, basis = _goal(needs.goal, costs), Basis(message_bytes=needs.message_bytes, glitch=glitch)
    needed = [q.POWER] * bool(needs.glitch) + [q.THROUGHPUT] * (needs.message_bytes is not None)
    for quantity in (*needed, goal, *needs.bounds):
        lacking = [name(entry) for entry in pool if not entry.spread(quantity, basis)]
        if len(lacking) == len(pool):
            raise RecordError(_unmeasured(pool, setting, quantity, basis))
        if lacking:
            what = _figure(quantity, basis)
            notices.append(f"Left out because they have no {what}: {', '.join(lacking)}.")
            pool = [entry for entry in pool if entry.spread(quantity, basis)]

    def cost(entry: Entry, quantity: Quantity) -> float:
        return _as_cost(quantity, entry.value(quantity, basis) or 0)

    fitting = [
        entry
        for entry in sorted(pool, key=lambda entry: (cost(entry, goal), entry.design))
        if all(cost(entry, k) <= _as_cost(k, bound) for k, bound in needs.bounds.items())
    ]
    for quantity in () if fitting else needs.bounds:
        best = min(pool, key=lambda entry: cost(entry, quantity))
        value = digits(abs(cost(best, quantity)))
        notices.append(
            f"{quantity.name_on(basis)} alone: the best{f' with {secure}' * bool(secure)} is"
            f" {caveats.named(best)}, {value} {quantity.unit}."
        )
    best_points: dict[Key, Entry] = {}
    for entry in fitting:
        best_points.setdefault(entry.key, entry)
    found = by_interface(list(best_points.values()))
    candidates = {each: tuple(found[each]) for each in by_interface(pool) if each in found}
    return Choice(needs, setting, candidates, tuple(notices), costs, basis, among_points)


def _points(results: Results, setting: Setting) -> tuple[list[Entry], list[str]]:
    """The entries to choose from, and notices."""
    held = [entry for entry in results.entries if setting in (entry.setting, entry.home)]
    swept = dict.fromkeys(entry.design for entry in held if entry.setting != setting)
    if not swept:
        return held, list(results.notices)
    found = curves(held, setting, follow_default=True)
    notices = [*results.notices, *filter(None, (curve.notice for curve in found))]
    notices.append(f"Swept, and shown at the best point that fits: {', '.join(swept)}.")
    return [point for curve in found for point in curve.points], notices


def _as_cost(quantity: Quantity, value: float) -> float:
    return -value if quantity.higher_is_better else value


def _pool(entries: list[Entry], setting: Setting, needs: Needs) -> list[Entry]:
    """The entries that can be judged at all."""
    interfaces = by_interface(entries)
    if not interfaces:
        raise RecordError(f"there is no good record for {setting}.")
    if needs.interface is not None and needs.interface not in interfaces:
        raise RecordError(
            f"no record for {setting} has the interface {needs.interface!r};"
            f" choose {', '.join(interfaces)}."
        )
    return [e for name, es in interfaces.items() if needs.interface in (None, name) for e in es]


def _figure(quantity: Quantity, basis: Basis) -> str:
    if quantity.power_exponent:
        return f"figure {basis.kind}"
    return f"figure in {quantity.unit}"


def _unmeasured(pool: list[Entry], setting: Setting, quantity: Quantity, basis: Basis) -> str:
    """Why no entry of `pool` has this figure."""
    sizes = sorted({size for e in pool for size in q.bits_per_cycle_by_bytes(e.metrics[0])})
    if quantity == q.THROUGHPUT and basis.message_bytes not in (None, *sizes):
        return (
            f"messages of {basis.message_bytes} bytes were not measured;"
            f" choose {', '.join(map(str, sizes))}, or leave it out for long ones."
        )
    if not quantity.power_exponent or not any(m.power_mw for e in pool for m in e.metrics):
        return f"no record for {setting} has a figure in {quantity.unit}."
    if basis.glitch:
        return (
            f"no record for {setting} has glitches; use `aebench bench --glitch`,"
            " or pick with --no-glitch."
        )
    return f"no record for {setting} has a {_figure(quantity, basis)}."
