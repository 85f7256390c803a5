"""How far a figure moves when only the seed changes. docs/method.md has the measurements."""

import math
from collections.abc import Iterable
from enum import Enum


class Source(Enum):
    AREA = "area"
    CLOCK = "Fmax"
    POWER = "power at Fmax"
    ENERGY = "energy or power at a fixed clock"


# By how much one seed's figure may exceed another's.
PERCENT = {Source.AREA: 2, Source.CLOCK: 11, Source.POWER: 12, Source.ENERGY: 7}


def note(*, power: bool = False) -> str:
    """What stands under a table that has ties."""
    shown = list(Source) if power else [Source.AREA, Source.CLOCK]
    sizes = [f"{PERCENT[source]}% in {source.value}" for source in shown]
    return (
        "Figures are tied if they differ by no more than the flow's noise, which is taken as"
        f" {', '.join(sizes)}, and nothing in cycles. That covers the spread measured over seeds"
        " on sky130. TAP and throughput have the noise of their factors. Figures whose ranges or"
        " intervals overlap are tied too."
    )


def ratio(sources: Iterable[Source]) -> float:
    """The highest over the lowest, for a product or quotient of figures with these sources."""
    return math.prod(1 + PERCENT[source] / 100 for source in sources)
