"""Our TAP over a paper's, as the product of its three factors."""

from collections.abc import Iterable
from statistics import geometric_mean
from typing import NamedTuple

from aebench_analysis import quantities as q
from aebench_analysis.studies.published import Published


class TapSplit(NamedTuple):
    """Each is ours over the paper's."""

    area: float
    cycles: float
    period: float

    @property
    def tap(self) -> float:
        return self.area * self.cycles * self.period

    @property
    def terse(self) -> str:
        return f"{self.area:.2f} × {self.cycles:.2f} × {self.period:.3f}"

    def __str__(self) -> str:
        return f"area {self.area:.2f} × cycles {self.cycles:.2f} × period {self.period:.3f}"


def tap_split(
    paper: Published, design: str, area_kge: float, fmax_mhz: float, tap_ns_kge: float
) -> TapSplit | None:
    """The paper's cycles are those that its own area, Fmax and TAP imply."""
    area, fmax, tap = (paper.figure(design, k, None) for k in (q.AREA, q.FMAX, q.TAP))
    if not (area and fmax and tap):
        return None
    cycles = (tap_ns_kge * fmax_mhz / area_kge) / (tap * fmax / area)
    return TapSplit(area_kge / area, cycles, fmax / fmax_mhz)


def mean_split(splits: Iterable[TapSplit]) -> TapSplit:
    """Geometric, so that the factors still multiply to the mean of the TAP ratios."""
    return TapSplit(*map(geometric_mean, zip(*splits, strict=True)))
