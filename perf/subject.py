"""A design made ready for the flow's own steps, for the rows that time only some of them."""

from pathlib import Path
from tempfile import TemporaryDirectory

from aebench.catalog.design import load_design
from aebench.engine.steps import File, Steps
from aebench.engine.workspace import Workspace
from aebench.record import DEFAULT_SEED
from aebench.simulation.verification import Testbench
from aebench.targets.asic.context import Context
from aebench.targets.asic.flows import LayoutFlow
from aebench.targets.asic.layout.context import LayoutContext
from aebench.targets.asic.netlist.area import counted_cells, measure_area
from aebench.targets.asic.netlist.netlist import read_verilog
from aebench.targets.asic.target import AsicTarget
from aebench.targets.asic.timing.paths import measure_timing
from aebench.targets.registry import load_technology, target_for


def prepared(steps: Steps, name: str) -> tuple[Testbench, LayoutContext]:
    """Also does the work that all designs share, such as compiling the optimiser."""
    design, target = load_design(name), target_for(load_technology("sky130hd"))
    assert isinstance(target, AsicTarget)
    flow = target.flow("route")
    assert isinstance(flow, LayoutFlow)
    context = Context.prepare(steps, flow.synth.settings, target.pdk, design.rtl, DEFAULT_SEED)
    return Testbench.prepare(steps, design, DEFAULT_SEED), flow.extend(context)


def area_and_period(context: Context, verilog: File, spef: File) -> tuple[float, float]:
    """In µm² and ns, by the method that gives a record's."""
    with TemporaryDirectory() as folder:
        work = Workspace(Path(folder), context.steps.tools)
        netlist = read_verilog(work, verilog.path, context.top)
    counted = counted_cells(netlist, context.library, context.pdk.technology)
    timing = measure_timing(context.steps, context.subject(verilog, spef)).value
    return measure_area(counted, context.library).area_um2, timing.period_ns
