"""A standard-cell library as a target."""

from collections.abc import Callable
from functools import cached_property

from aebench.errors import RequestError
from aebench.record import Stage
from aebench.simulation.verification import Verified
from aebench.targets.asic.flows import LayoutFlow, SynthFlow
from aebench.targets.asic.implementation import AsicImplementation
from aebench.targets.asic.pdk import Pdk, find_pdk, obtain_pdk
from aebench.targets.asic.settings import flow_settings
from aebench.targets.asic.substance import substance_sha256
from aebench.targets.asic.technology import AsicTechnology
from aebench.targets.base import Target

_TOOLS = ("yosys", "openroad", "c++", "libparse")
_LAYOUT_TOOLS = {
    "synth": (),
    "place": ("librelane",),
    "route": ("librelane", "klayout", "magic", "netgen"),
}


class AsicTarget(Target[AsicTechnology]):
    technology_type = AsicTechnology
    implementation_type = AsicImplementation

    @cached_property
    def pdk(self) -> Pdk:
        return obtain_pdk(self.technology, print)

    @property
    def stages(self) -> tuple[Stage, ...]:
        if (layout := self.technology.layout) is None:
            return ("synth",)
        return ("synth", "place") if layout.cannot_route else ("synth", "place", "route")

    @property
    def why_no_later_stage(self) -> str:
        return self.technology.layout.cannot_route if self.technology.layout else ""

    def tools(self, stage: Stage) -> tuple[str, ...]:
        return _TOOLS + _LAYOUT_TOOLS[stage]

    def flow(self, stage: Stage) -> SynthFlow | LayoutFlow:
        settings, layout = flow_settings(), self.technology.layout
        synth = SynthFlow(self.technology.model_copy(update={"layout": None}), settings.synthesis)
        if stage == "synth":
            return synth
        assert layout
        return LayoutFlow(synth, settings.layout, layout, stage)

    def implement(
        self, verified: Verified, stage: Stage, clock_ns: float | None
    ) -> AsicImplementation:
        return self.flow(stage).run(self.pdk, verified, clock_ns)

    def locate(self) -> str:
        technology = self.technology
        if pdk := find_pdk(technology):
            return str(pdk.folder.resolve())
        download = "Or run `aebench setup` to download it." if technology.download else ""
        advice = download or technology.how_to_get
        raise RequestError(f"Set PDK_ROOT to the folder that holds {technology.folder}. {advice}")

    def obtain(self, announce: Callable[[str], None]) -> None:
        obtain_pdk(self.technology, announce)

    def library_sha256(self, stage: Stage) -> str:
        return substance_sha256(self.pdk, layout=stage != "synth")
