"""How far a figure moves by chance. docs/method.md and docs/fpga.md have the measurements."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from enum import Enum


class Source(Enum):
    AREA = "area"
    CLOCK = "Fmax"
    POWER = "power at Fmax"
    ENERGY = "energy or power at a fixed clock"


@dataclass(frozen=True)
class Noise:
    percent: Mapping[Source, int]  # By how much one run's figure may exceed another's.
    measured: str

    def sizes(self, *, power: bool = False) -> str:
        shown = [s for s in self.percent if power or s in (Source.AREA, Source.CLOCK)]
        return ", ".join(f"{self.percent[source]}% in {source.value}" for source in shown)

    def note(self, *, power: bool = False) -> str:
        """What stands under a table that has ties."""
        return (
            "Figures are tied if they differ by no more than the flow's noise, which is taken as"
            f" {self.sizes(power=power)}, and nothing in cycles. That covers the spread measured"
            f" {self.measured}. TAP and throughput have the noise of their factors. Figures whose"
            " ranges or intervals overlap are tied too."
        )

    def ratio(self, sources: Iterable[Source]) -> float:
        """The highest over the lowest, for a product or quotient of figures with these sources."""
        return math.prod(1 + self.percent[source] / 100 for source in sources)


ASIC = Noise(
    {Source.AREA: 3, Source.CLOCK: 4, Source.POWER: 8, Source.ENERGY: 5}, "over seeds on sky130"
)
FPGA = Noise({Source.AREA: 6, Source.CLOCK: 17}, "on FPGAs, over seeds and orders of the gates")
