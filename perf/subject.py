"""A design made ready for the flow's own steps, for the rows that time only some of them."""

from aebench.catalog.design import load_design
from aebench.engine.steps import Steps
from aebench.record import DEFAULT_SEED
from aebench.simulation.verification import Testbench
from aebench.targets.asic.context import Context
from aebench.targets.asic.pdk import obtain_pdk
from aebench.targets.asic.settings import flow_settings
from aebench.targets.registry import load_technology


def prepared(steps: Steps, name: str) -> tuple[Testbench, Context]:
    """Also does the work that all designs share, such as compiling the optimiser."""
    design, pdk = load_design(name), obtain_pdk(load_technology("sky130hd"), print)
    context = Context.prepare(steps, flow_settings(), pdk, design.rtl, DEFAULT_SEED)
    return Testbench.prepare(steps, design, DEFAULT_SEED), context
