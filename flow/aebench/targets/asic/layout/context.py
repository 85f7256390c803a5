"""What the steps of a layout work with."""

from dataclasses import dataclass

from aebench.schema import Value
from aebench.targets.asic.context import Context
from aebench.targets.asic.optimiser.program import Effort
from aebench.targets.asic.technology import LayoutSettings


class PlacementSettings(Value):
    """The table `layout` of configs/flow.toml."""

    density: float
    track_use: float
    back_off: float
    congested: tuple[float, ...]
    tries: int
    clock_share: float
    hard_clock: float
    growth: float
    hold_margin_ns: float
    slow_hold_margin_ns: float
    reset_margin: float
    wire_cost: float
    wire_share: float
    limit_share: float
    detour_um: float
    repair_above: float
    effort: Effort
    refinement: Effort


@dataclass(frozen=True)
class LayoutContext(Context):
    placement: PlacementSettings
    layout: LayoutSettings
