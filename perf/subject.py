"""A design made ready for the flow's own steps, for the rows that time only some of them."""

from aebench.catalog.design import load_design
from aebench.engine.steps import Steps
from aebench.record import DEFAULT_SEED
from aebench.simulation.verification import Testbench
from aebench.targets.asic.context import Context
from aebench.targets.asic.flows import LayoutFlow
from aebench.targets.asic.layout.context import LayoutContext
from aebench.targets.asic.target import AsicTarget
from aebench.targets.registry import load_technology, target_for


def prepared(steps: Steps, name: str) -> tuple[Testbench, LayoutContext]:
    """Also does the work that all designs share, such as compiling the optimiser."""
    design, target = load_design(name), target_for(load_technology("sky130hd"))
    assert isinstance(target, AsicTarget)
    flow = target.flow("route")
    assert isinstance(flow, LayoutFlow)
    context = Context.prepare(steps, flow.synth.settings, target.pdk, design.rtl, DEFAULT_SEED)
    return Testbench.prepare(steps, design, DEFAULT_SEED), flow.extend(context)
