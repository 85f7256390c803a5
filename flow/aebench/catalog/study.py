"""Studies: configs/studies/NAME.toml, or such a file of the user's own."""

from pydantic import Field

from aebench.catalog.named import find_config
from aebench.record import Stage
from aebench.schema import Value, load


class Study(Value):
    summary: str = ""
    designs: tuple[str, ...] = Field(min_length=1)
    stage: Stage = "route"


def load_study(request: str) -> Study:
    return load(Study, find_config("study", "studies", request))
