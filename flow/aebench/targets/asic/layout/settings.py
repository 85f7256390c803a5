"""The table `layout` of configs/flow.toml."""

from aebench.schema import Value
from aebench.targets.asic.optimiser.program import Effort


class PlacementSettings(Value):
    density: float
    track_use: float
    back_off: float
    tries: int
    clock_share: float
    hard_clock: float
    routing_iterations: int
    growth: float
    hold_margin_ns: float
    slow_hold_margin_ns: float
    reset_margin: float
    wire_cost: float
    effort: Effort
    refinement: Effort
