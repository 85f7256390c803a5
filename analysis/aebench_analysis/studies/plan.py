"""A study's `[report]` table. docs/studies.md describes each key."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from aebench.record import RecordError, Stage
from aebench_analysis.quantities import QUANTITIES
from aebench_analysis.studies.published import Published


def _known_quantity(key: str) -> str:
    if key not in QUANTITIES:
        raise ValueError(f"{key!r} is not one of {', '.join(QUANTITIES)}")
    return key


QuantityKey = Annotated[str, AfterValidator(_known_quantity)]
Positive = Annotated[float, Field(gt=0, allow_inf_nan=False)]
Pairs = Annotated[tuple[tuple[str, str], ...], Field(min_length=1)]  # Base, then variant.


class _Table(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Item(_Table):
    """What tables, comparisons and claims share."""

    workload: str | None = None
    at: Literal["best"] | Positive | None = None  # None: at each of the study's clocks.
    on: Literal["asic", "fpga"] | None = None  # None: on any target that has its figures.

    def applies(self, clock_mhz: float | None) -> bool:
        return self.at is None or self.at == (clock_mhz or "best")


class Judged(Item):
    # Unless the study says so, a verdict on power needs a simulation with glitches.
    zero_delay_power: bool = False


class Listing(Item):
    title: str
    designs: tuple[str, ...] = ()  # By default, the study's.
    quantities: tuple[QuantityKey, ...] = Field(min_length=1)


class PairSet(Judged):
    title: str
    pairs: Pairs
    quantities: tuple[QuantityKey, ...] = Field(min_length=1)
    across_targets: bool = False  # An FPGA's section also shows the other targets' ratios.


class Ranking(_Table):
    """At the best operating point, on long messages."""

    title: str
    published: str
    quantities: tuple[QuantityKey, ...] = Field(min_length=1)

    @model_validator(mode="after")
    def _no_power(self) -> Self:
        if any(QUANTITIES[key].power_exponent for key in self.quantities):
            raise ValueError("a ranking takes no power or energy; see beside_published")
        return self


class OrderClaim(Judged):
    kind: Literal["order"]
    text: str
    quantity: QuantityKey
    lowest: tuple[str, ...] = ()
    highest: tuple[str, ...] = ()
    among: tuple[str, ...] = Field(min_length=1)
    any: bool = False  # One of the named designs is enough.

    @model_validator(mode="after")
    def _one_side(self) -> Self:
        if bool(self.lowest) == bool(self.highest):
            raise ValueError("an order claim needs either lowest or highest")
        return self


class ChangeClaim(Judged):
    kind: Literal["change"]
    text: str
    quantity: QuantityKey
    pairs: Pairs
    direction: Literal["lower", "higher", "equal"] | None = None
    ratios: tuple[Positive, ...] = ()  # The paper's variant over its base, for each pair.

    @model_validator(mode="after")
    def _one_expectation(self) -> Self:
        if len(self.ratios) != (0 if self.direction else len(self.pairs)):
            raise ValueError("a change claim needs either direction, or ratios with one per pair")
        return self


class CorrelationClaim(Judged):
    kind: Literal["correlation"]
    text: str
    quantity: QuantityKey
    against: QuantityKey
    among: tuple[str, ...] = Field(min_length=1)
    rho: float = Field(ge=-1, le=1)  # The weakest rank correlation that counts, with its sign.


Claim = OrderClaim | ChangeClaim | CorrelationClaim


class Plan(_Table):
    title: str = ""
    published: str | None = None
    beside_published: bool = False
    notes: tuple[str, ...] = ()
    outside: tuple[str, ...] = ()  # Cores that are known by their records alone.
    sets: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    tables: tuple[Listing, ...] = ()
    comparisons: tuple[PairSet, ...] = ()
    rankings: tuple[Ranking, ...] = ()
    claims: tuple[Annotated[Claim, Field(discriminator="kind")], ...] = ()

    def expand(self, names: Iterable[str]) -> list[str]:
        """With the name of each set replaced by its designs."""
        return list(dict.fromkeys(d for name in names for d in self.sets.get(name, (name,))))

    @property
    def pairs(self) -> list[tuple[str, str]]:
        changes = [claim.pairs for claim in self.claims if isinstance(claim, ChangeClaim)]
        compared = [comparison.pairs for comparison in self.comparisons]
        return [pair for pairs in compared + changes for pair in pairs]


@dataclass(frozen=True, kw_only=True)
class Study:
    name: str
    designs: tuple[str, ...]
    fpga_designs: tuple[str, ...] = ()
    stage: Stage = "route"
    clocks_mhz: tuple[float, ...] = ()
    plan: Plan = field(default_factory=Plan)
    published: Published | None = None
    ranked_papers: Mapping[str, Published] = field(default_factory=dict)  # By their names in plan.
    # For a name that a user's core may share with a built-in design: whether it means the latter.
    built_in: Mapping[str, bool] = field(default_factory=dict)

    def __post_init__(self) -> None:
        """A slip in a name or a clock would otherwise read as "not measured", or not at all."""
        plan = self.plan
        named = [design for pair in plan.pairs for design in pair]
        named += [design for table in plan.tables for design in plan.expand(table.designs)]
        for claim in plan.claims:
            if isinstance(claim, OrderClaim):
                leaders = plan.expand(claim.lowest + claim.highest)
                if not set(plan.expand(claim.among)) - set(leaders):
                    self._refuse(f"the claim {claim.text!r} has no other design in among")
                named += leaders
            if not isinstance(claim, ChangeClaim):
                named += plan.expand(claim.among)
        if strangers := sorted(set(named) - {*self.designs, *self.fpga_designs, *plan.outside}):
            self._refuse(f"[report] names {', '.join(strangers)}, which designs does not list")
        for item in (*plan.tables, *plan.comparisons, *plan.claims):
            if not any(item.applies(clock) for clock in self.clocks):
                self._refuse(f"at = {item.at} is not in clocks_mhz")
        if plan.beside_published and not (self.published and self.published.tech):
            self._refuse("beside_published needs published figures that name their tech")

    def _refuse(self, fault: str) -> None:
        raise RecordError(f"the study {self.name}: {fault}.")

    @property
    def clocks(self) -> tuple[float | None, ...]:
        return None, *self.clocks_mhz

    @property
    def title(self) -> str:
        return self.plan.title or self.name
