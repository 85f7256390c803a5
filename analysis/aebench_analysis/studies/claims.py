"""Each claim of a paper beside our figure, with a verdict computed from the records."""

from collections.abc import Iterator, Mapping, Sequence

from aebench_analysis.entries import Setting, Spread, costs_of
from aebench_analysis.quantities import QUANTITIES, Quantity
from aebench_analysis.ranking import rank_correlation
from aebench_analysis.results import Results
from aebench_analysis.sheets import ABSENT, Cell, Column, Row, Sheet, digits, percent
from aebench_analysis.studies.evidence import (
    FAILS,
    GLITCH_NOTE,
    HOLDS,
    NOT_ESTABLISHED,
    NOT_MEASURED,
    TIED,
    WEAKER,
    WITHIN_NOISE,
    Evidence,
)
from aebench_analysis.studies.plan import ChangeClaim, CorrelationClaim, OrderClaim, Study

Figures = Mapping[str, Spread | None]
_COLUMNS = tuple(Column(heading, "prose") for heading in ("Claim", "Published", "Ours", "Verdict"))


def claims_sheet(study: Study, results: Results, settings: Sequence[Setting]) -> Sheet:
    rows = []
    for setting in settings:
        judge = _Judge(study, results, setting)
        heading = f"At {'' if setting.clock_mhz else 'the '}{setting.point}"
        for claim in study.plan.claims:
            if not claim.applies(setting.clock_mhz):
                continue
            if isinstance(claim, OrderClaim):
                rows.append(Row(judge.order(claim), heading))
            elif isinstance(claim, CorrelationClaim):
                rows.append(Row(judge.correlation(claim), heading))
            else:
                rows += [Row(cells, heading) for cells in judge.changes(claim)]
    verdicts = {row.cells[-1].text for row in rows}
    notes = {
        WEAKER: "Holds in direction only: the change goes the paper's way, but less far.",
        WITHIN_NOISE: "Holds within the noise: our change is less, but tied with the paper's.",
        NOT_ESTABLISHED: GLITCH_NOTE,
    }
    on_power = any(QUANTITIES[claim.quantity].power_exponent for claim in study.plan.claims)
    credit = [study.published.credit] if study.published else []
    return Sheet(
        "claims",
        f"{study.title}: the claims, and our figures on"
        f" {settings[0].library}, {settings[0].stage}.",
        _COLUMNS,
        tuple(rows),
        (
            *credit,
            *(note for word, note in notes.items() if word in verdicts),
            costs_of(results.at(settings[0])).noise.note(power=on_power),
        ),
    ).without_empty_columns()


class _Judge:
    def __init__(self, study: Study, results: Results, setting: Setting) -> None:
        self._study, self._results, self._setting = study, results, setting

    def _evidence(
        self, claim: OrderClaim | ChangeClaim | CorrelationClaim, designs: Sequence[str], *keys: str
    ) -> Evidence:
        entries = [self._results.entry(design, self._setting) for design in designs]
        return Evidence.gather(claim, entries, *(QUANTITIES[key] for key in keys))

    def _printed(self, designs: Sequence[str], quantity: Quantity) -> Figures:
        paper, clock = self._study.published, self._setting.clock_mhz
        values = {d: paper.figure(d, quantity, clock) if paper else None for d in designs}
        return {d: Spread.exact(value) if value else None for d, value in values.items()}

    def order(self, claim: OrderClaim) -> tuple[Cell, ...]:
        quantity, plan = QUANTITIES[claim.quantity], self._study.plan
        named = plan.expand(claim.lowest + claim.highest)
        designs = plan.expand([*named, *claim.among])
        evidence = self._evidence(claim, designs, claim.quantity)
        word, deciding = _order(claim, named, evidence.spreads(quantity))
        shown = f"{deciding} {quantity.unit}".strip()
        ours = Cell(shown, detail=evidence.activity) if deciding else Cell(evidence.gaps(quantity))
        theirs, _ = _order(claim, named, self._printed(designs, quantity))
        printed = ABSENT if theirs == NOT_MEASURED else f"{theirs} in the paper's table"
        return Cell(claim.text), Cell(printed), ours, evidence.verdict(word)

    def correlation(self, claim: CorrelationClaim) -> tuple[Cell, ...]:
        both = QUANTITIES[claim.quantity], QUANTITIES[claim.against]
        designs = self._study.plan.expand(claim.among)
        evidence = self._evidence(claim, designs, claim.quantity, claim.against)
        rho = _correlation(*map(evidence.spreads, both))
        theirs = _correlation(*(self._printed(designs, quantity) for quantity in both))
        bound = f"taken as a rank correlation of {claim.rho:+g} or stronger".replace("-", "−")
        text, printed = Cell(claim.text, detail=bound), Cell(_rho(theirs))
        if rho is None:
            gaps = evidence.gaps(*both) or "too few different figures"
            return text, printed, Cell(gaps), evidence.verdict(NOT_MEASURED)
        strong = rho * claim.rho > 0 and abs(rho) >= abs(claim.rho)
        ours = Cell(_rho(rho), detail=evidence.activity)
        return text, printed, ours, evidence.verdict(HOLDS if strong else FAILS)

    def changes(self, claim: ChangeClaim) -> Iterator[tuple[Cell, ...]]:
        quantity, paper = QUANTITIES[claim.quantity], self._study.published
        for index, (base, variant) in enumerate(claim.pairs):
            stated = claim.ratios[index] if claim.ratios else None
            ratios = paper.ratios(base, variant, quantity, self._setting.clock_mhz) if paper else {}
            printed = "; ".join(
                percent(ratio) + heading.removeprefix("Published").lstrip(",")
                for heading, ratio in ({"": stated} if stated else ratios).items()
            )
            text = Cell(claim.text, detail=f"{variant} against {base}")
            evidence = self._evidence(claim, (base, variant), claim.quantity)
            old, new = (evidence.spreads(quantity)[design] for design in (base, variant))
            if old and new:
                figures = f"{digits(old.median)} to {digits(new.median)} {quantity.unit}".strip()
                detail = ", ".join(filter(None, (figures, evidence.activity)))
                ours = Cell(percent(new.median / old.median), detail=detail)
                word = _change(claim.direction, stated, old, new)
            else:
                ours, word = Cell(evidence.gaps(quantity)), NOT_MEASURED
            yield text, Cell(printed or ABSENT), ours, evidence.verdict(word)


def _order(claim: OrderClaim, named: Sequence[str], figures: Figures) -> tuple[str, str]:
    """The verdict, and the two designs that decide it. A gap cannot undo a counter-example."""
    known = {design: spread for design, spread in figures.items() if spread}
    leaders = [design for design in known if design in named]
    rivals = [design for design in known if design not in named]
    sign = 1 if claim.lowest else -1

    def ahead(one: str, other: str) -> bool:
        return known[one].below(known[other]) if claim.lowest else known[other].below(known[one])

    def position(design: str) -> float:
        return sign * known[design].median

    enough = any if claim.any else all
    beaten = [any(ahead(rival, leader) for rival in rivals) for leader in leaders]
    refuted = len(leaders) == len(named) and all(beaten) if claim.any else any(beaten)
    if not refuted and len(known) < len(figures):
        return NOT_MEASURED, ""
    clear = enough(all(ahead(leader, rival) for rival in rivals) for leader in leaders)
    deciding = (min if claim.any else max)(leaders, key=position), min(rivals, key=position)
    shown = ", against ".join(f"{design} {digits(known[design].median)}" for design in deciding)
    return FAILS if refuted else HOLDS if clear else TIED, shown


def _change(direction: str | None, stated: float | None, old: Spread, new: Spread) -> str:
    if stated:
        direction = "equal" if stated == 1 else "lower" if stated < 1 else "higher"
    if direction == "equal":
        return HOLDS if new.ties(old) else FAILS
    if new.ties(old):
        return TIED
    if new.below(old) != (direction == "lower"):
        return FAILS
    # Papers state a change to a tenth of a percent at best.
    reach = round(abs(new.median / old.median - 1), 3)
    if not stated or reach >= round(abs(stated - 1), 3):
        return HOLDS
    return WITHIN_NOISE if new.ties(old.scaled(stated)) else WEAKER


def _correlation(first: Figures, second: Figures) -> float | None:
    pairs = [(a.median, b.median) for d in first if (a := first[d]) and (b := second[d])]
    return rank_correlation(pairs) if len(pairs) == len(first) else None


def _rho(rho: float | None) -> str:
    return ABSENT if rho is None else f"ρ = {rho:+.2f}".replace("-", "−")
