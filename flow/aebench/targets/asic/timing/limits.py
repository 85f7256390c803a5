"""Pins that pass one of Liberty's limits."""

from collections.abc import Mapping, Sequence
from typing import Literal

from aebench.errors import DesignError
from aebench.schema import Value

_UNITS = {"slew": "ns", "capacitance": "pF"}


class Violation(Value):
    kind: Literal["slew", "capacitance"]
    pin: str
    value: float  # In ns or pF, as is the limit.
    limit: float

    @property
    def share(self) -> float:
        return self.value / self.limit if self.limit else float("inf")


def limits_passed(corners: Mapping[str, Sequence[Violation]], stage: str) -> DesignError | None:
    """The error for the violations in these corners, if there are any. It names the worst."""
    found = [(violation, corner) for corner, each in corners.items() for violation in each]
    if not found:
        return None
    worst, corner = max(found, key=lambda pair: pair[0].share)
    slews, unit = sum(violation.kind == "slew" for violation, _ in found), _UNITS[worst.kind]
    return DesignError(
        f"the {worst.kind} at {worst.pin} is {worst.value:.4g} {unit} in the {corner} corner at "
        f"{stage}, and the library's limit is {worst.limit:.4g} {unit} "
        f"({slews} slew and {len(found) - slews} capacitance violations in all)"
    )
