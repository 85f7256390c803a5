"""The technology file of a standard-cell library."""

from fnmatch import fnmatchcase
from typing import Any

from pydantic import Field, NonNegativeFloat, PositiveFloat

from aebench.catalog.technology import Technology
from aebench.schema import Inert, Name, Value


class Corners(Value):
    typical: str
    slow: str | None = None
    fast: str | None = None


class Download(Value):
    """The arguments of ciel."""

    family: Name
    version: Name
    library: Name
    # Those that the PDK's LibreLane configuration names, and does not load without.
    other_libraries: Inert[tuple[Name, ...]] = ()


class Metal(Value):
    thickness_um: PositiveFloat
    # Of a wire alone, and what a wire one and two tracks away adds.
    ff_per_um: tuple[PositiveFloat, NonNegativeFloat, NonNegativeFloat]


class RoutingSettings(Value):
    metals: dict[Name, Metal]  # Those to route on, from the lowest up.
    via_ff: NonNegativeFloat
    # A wire's side area over that of its gates, before and after it reaches diffusion.
    antenna_ratios: tuple[PositiveFloat, PositiveFloat]


class LayoutSettings(Value):
    """What `place` and `route` need beyond the PDK's own LibreLane configuration."""

    library: Name
    cannot_route: Inert[str] = ""  # The reason, if the last stage is `place`.
    wire_kohm_per_um: PositiveFloat
    wire_pf_per_um: PositiveFloat
    wire_pf_per_pin: float
    clock_slew_ns: float
    pin_pitch_um: PositiveFloat
    least_side_um: PositiveFloat
    tracks_per_um: PositiveFloat
    tracks: str = ""  # In place of the PDK's tracks.info.
    parasitics: dict[str, str]
    routing: RoutingSettings
    librelane: dict[str, Any] = Field(default_factory=dict)


class AsicTechnology(Technology):
    folder: str
    shipped: Inert[bool] = False  # Then `folder` is in configs/technologies, not under PDK_ROOT.
    lefs: tuple[str, ...]
    liberty: Corners
    nand: str  # The smallest two-input NAND: one gate equivalent, and the load on outputs.
    driver: str  # Drives every input.
    # A slew for the optimiser to stay below in the typical corner. Liberty's limits hold anyway.
    max_slew_ns: PositiveFloat | None = None
    physical: tuple[str, ...] = ()  # Patterns of the cells that do not count as area.
    dont_use: tuple[str, ...] = ()
    download: Download | None = None
    how_to_get: Inert[str] = ""
    layout: LayoutSettings | None = None

    def is_physical(self, cell: str) -> bool:
        return any(fnmatchcase(cell, pattern) for pattern in self.physical)

    def may_use(self, cell: str) -> bool:
        return not any(fnmatchcase(cell, pattern) for pattern in self.dont_use + self.physical)
