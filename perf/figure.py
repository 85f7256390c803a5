"""A measured value beside its target."""

import math
from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    title: str
    value: float
    least: float = -math.inf
    most: float = math.inf
    detail: str = ""

    @property
    def target(self) -> str:
        bounds = {"≥": self.least, "≤": self.most}
        return ", ".join(f"{sign} {n:g}" for sign, n in bounds.items() if math.isfinite(n))

    @property
    def met(self) -> bool:
        return self.least <= self.value <= self.most

    def __str__(self) -> str:
        verdict = ("met" if self.met else "MISSED") if self.target else ""
        return f"{self.title:<58}{self.value:>7.3g}  {self.target:<16}{verdict:<8}{self.detail}"
