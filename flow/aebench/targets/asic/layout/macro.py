"""The views with which a larger design uses a routed core as a macro."""

import re
from pathlib import Path

from aebench.engine.parallel import side_by_side
from aebench.engine.steps import File, step
from aebench.engine.workspace import Workspace
from aebench.errors import Message
from aebench.targets.asic.context import Context
from aebench.targets.asic.hardened import Hardened
from aebench.targets.asic.layout.port_times import MODEL, time_ports
from aebench.targets.asic.layout.runner import Layout
from aebench.targets.asic.layout.timing_model import Outline, TimingModel
from aebench.toolchain.tcl import assignments

_LEF, _LIB = "layout.lef", "layout.lib"
_HEAVY = 4  # Times the method's load.
_SLOW_SLEW_NS = 0.5  # For a technology that has no `max_slew_ns`.


def macro_views(context: Context, routed: Layout, timed: Hardened) -> dict[str, File]:
    """By their names in the run's folder."""
    abstract = _write_abstract(context.steps, context.pdk.lefs, routed.views["def"])
    return {
        _LEF: abstract.file(_LEF),
        _LIB: timing_model(context, timed, abstract.value),
        "netlist.powered.v": routed.views["pnl"],
    }


def timing_model(context: Context, timed: Hardened, outline: Outline) -> File:
    timing, load_pf = timed.timing.value, context.library.output_load_pf
    surroundings = {
        Message("no load"): (0.0, 0.0),
        Message("usual load"): (load_pf, 0.0),
        Message("heavy load"): (_HEAVY * load_pf, 0.0),
        Message("slow inputs"): (load_pf, context.pdk.technology.max_slew_ns or _SLOW_SLEW_NS),
    }
    bare, usual, heavy, slow = side_by_side(
        lambda name: time_ports.titled(Message(f"Time the macro's ports, {name}"))(
            context.steps, timed.subject, timing.period_ns, *surroundings[name]
        ),
        surroundings,
    )
    # With both edges in use, either half of the period may hold the critical path.
    pulses_ns = timing.period_ns if context.constraints.both_edges else timing.pulse_period_ns
    model = TimingModel(
        ports=bare.file(MODEL),
        by_load=(bare.value, usual.value, heavy.value),
        usual=usual.value,
        slow=slow.value,
        outline=outline,
        clock_port=context.constraints.clock_port,
        unit_pf=context.library.capacitance_unit_pf,
        period_ns=timing.period_ns,
        pulse_ns=pulses_ns / 2,
    )
    return _write_model(context.steps, model).file(_LIB)


@step("Write the macro's abstract", tools=["openroad"])
def _write_abstract(work: Workspace, lefs: tuple[File, ...], layout: File) -> Outline:
    settings = {"lefs": [lef.path for lef in lefs], "def": layout.path, "abstract": _LEF}
    work.write("settings.tcl", assignments(settings))
    script = Path(__file__).parent / "tcl" / "abstract.tcl"
    work.run(["openroad", "-no_init", "-no_splash", "-exit", script], "abstract.log")
    lef = work.read(_LEF)
    ((width, height),) = re.findall(r"^\s*SIZE (\S+) BY (\S+) ;", lef, re.MULTILINE)
    supplies = re.findall(r"PIN (\S+)\s+DIRECTION \w+ ;\s+USE (POWER|GROUND) ;", lef)
    return Outline(
        area_um2=float(width) * float(height),
        supplies={name: use.lower() for name, use in supplies},
    )


@step("Write the macro's timing model", tools=["libparse"])
def _write_model(work: Workspace, model: TimingModel) -> None:
    work.write(_LIB, model.liberty())
