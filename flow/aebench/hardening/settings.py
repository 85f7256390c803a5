"""The flow's settings: configs/flow.toml."""

from functools import cache

from aebench.hardening.layout.settings import PlacementSettings
from aebench.hardening.optimiser.program import Effort
from aebench.locations import CONFIGS
from aebench.schema import Value, load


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
