"""The ASIC's flows. Each holds the settings that act on it, and leads to the code that does."""

from dataclasses import dataclass, replace

from aebench.record import Stage
from aebench.simulation.verification import Verified
from aebench.targets.asic.context import Context, SynthesisSettings, clock_missed
from aebench.targets.asic.hardened import Hardened
from aebench.targets.asic.implementation import AsicImplementation, implementation
from aebench.targets.asic.layout.context import LayoutContext, PlacementSettings
from aebench.targets.asic.layout.search import lay_out
from aebench.targets.asic.optimiser.program import Optimiser
from aebench.targets.asic.pdk import Pdk
from aebench.targets.asic.synthesis import Synthesis, synthesise
from aebench.targets.asic.technology import AsicTechnology, LayoutSettings


@dataclass(frozen=True)
class SynthFlow:
    technology: AsicTechnology  # Without its table `layout`.
    settings: SynthesisSettings

    def synthesise(
        self, pdk: Pdk, verified: Verified, clock_ns: float | None
    ) -> tuple[Context, Synthesis]:
        bench, seed = verified.bench, verified.bench.suite.seed
        context = Context.prepare(
            bench.steps, self.settings, pdk, bench.hardened, seed, both_edges=bench.both_edges
        )
        synthesis = synthesise(context, bench.elaborated, clock_ns)
        if clock_ns and synthesis.best.period_ns > clock_ns:
            raise clock_missed(clock_ns, synthesis.best.period_ns, "synth")
        return context, synthesis

    def run(self, pdk: Pdk, verified: Verified, clock_ns: float | None) -> AsicImplementation:
        context, synthesis = self.synthesise(pdk, verified, clock_ns)
        built = Hardened(context.subject(synthesis.best.netlist), synthesis.best.timing)
        return implementation(context, verified, built, synthesis.points, clock_ns)


@dataclass(frozen=True)
class LayoutFlow:
    synth: SynthFlow
    placement: PlacementSettings
    layout: LayoutSettings
    stage: Stage

    def extend(self, context: Context) -> LayoutContext:
        optimiser = Optimiser.prepare(
            context.steps,
            context.pdk,
            context.library,
            both_edges=context.constraints.both_edges,
            for_layout=True,
        )
        common = vars(replace(context, optimiser=optimiser))
        return LayoutContext(**common, placement=self.placement, layout=self.layout)

    def run(self, pdk: Pdk, verified: Verified, clock_ns: float | None) -> AsicImplementation:
        context, synthesis = self.synth.synthesise(pdk, verified, clock_ns)
        built = lay_out(self.extend(context), synthesis, self.stage, clock_ns)
        return implementation(context, verified, built, synthesis.points, clock_ns)
