"""Studies: configs/studies/NAME.toml, or such a file of the user's own."""

from typing import Any

from pydantic import Field, PositiveFloat

from aebench.catalog.named import find_config
from aebench.record import Stage
from aebench.schema import Value, load


class Study(Value):
    summary: str = ""
    designs: tuple[str, ...] = Field(min_length=1)
    stage: Stage = "route"
    clocks_mhz: tuple[PositiveFloat, ...] = ()  # Beside the best operating point.
    report: dict[str, Any] = Field(default_factory=dict)  # The analysis reads this table.


def load_study(request: str) -> Study:
    return load(Study, find_config("study", "studies", request))
