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

    def __str__(self) -> str:
        bounds = {"≥": self.least, "≤": self.most}
        target = ", ".join(f"{sign} {n:g}" for sign, n in bounds.items() if math.isfinite(n))
        verdict = "met" if self.least <= self.value <= self.most else "MISSED"
        return f"{self.title:<58}{self.value:>7.3g}  {target:<16}{verdict:<8}{self.detail}"
