"""The flow's settings: configs/flow.toml."""

from functools import cache

from aebench.locations import CONFIGS
from aebench.schema import Value, load
from aebench.targets.asic.layout.settings import PlacementSettings
from aebench.targets.asic.optimiser.program import Effort


class SynthesisSettings(Value):
    recipes: dict[str, str]
    trial: Effort
    finish: Effort


class FlowSettings(Value):
    synthesis: SynthesisSettings
    layout: PlacementSettings


@cache
def flow_settings() -> FlowSettings:
    return load(FlowSettings, CONFIGS / "flow.toml")
