"""The flow's settings: configs/flow.toml."""

from functools import cache

from aebench.locations import CONFIGS
from aebench.schema import Value, load
from aebench.targets.asic.context import SynthesisSettings
from aebench.targets.asic.layout.context import PlacementSettings


class FlowSettings(Value):
    synthesis: SynthesisSettings
    layout: PlacementSettings


@cache
def flow_settings() -> FlowSettings:
    return load(FlowSettings, CONFIGS / "flow.toml")
