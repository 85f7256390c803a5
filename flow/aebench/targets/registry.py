"""The targets, by the `kind` of their technology files."""

from collections.abc import Mapping
from typing import Any

from aebench.catalog.named import find_config
from aebench.catalog.technology import Technology
from aebench.errors import RequestError
from aebench.files import read_toml
from aebench.schema import Inert, place_of, validate
from aebench.targets.asic.target import AsicTarget
from aebench.targets.base import Target
from aebench.targets.fpga.target import FpgaTarget

TARGETS: Inert[Mapping[str, type[Target[Any]]]] = {
    "asic": AsicTarget,
    "fpga": FpgaTarget,
}


def target_for(technology: Technology) -> Target[Any]:
    return TARGETS[technology.kind](technology)


def load_technology(request: str) -> Technology:
    """configs/technologies/NAME.toml, or such a file of the user's own."""
    path = find_config("technology", "technologies", request)
    data = {"name": path.stem, "kind": "asic"} | read_toml(path)
    if str(data["kind"]) not in TARGETS:
        raise RequestError(
            f"{place_of(path, 'kind')}: there is no kind of technology {data['kind']!r}; "
            f"choose {', '.join(TARGETS)}."
        )
    return validate(TARGETS[data["kind"]].technology_type, data, path)
