"""Our optimiser against OpenROAD's `repair_timing`, on one placement and with the same rest."""

import sys
from collections.abc import Iterator, Sequence
from itertools import product
from math import prod
from pathlib import Path

from aebench.engine.steps import File, Steps, step, steps_folder
from aebench.engine.workspace import Workspace
from aebench.errors import DesignError, Message
from aebench.targets.asic.context import NETLIST
from aebench.targets.asic.layout import placement, routing
from aebench.targets.asic.layout.context import LayoutContext
from aebench.targets.asic.layout.placement import Aims, Placed
from aebench.targets.asic.synthesis import synthesise
from aebench.targets.asic.technology import AsicTechnology
from aebench.toolchain.tcl import assignments
from aebench.toolchain.tools import toolchain
from perf.figure import Figure
from perf.subject import area_and_period, prepared

# The periods that OpenROAD is asked for, over that which our optimiser reaches.
_SHARES = (1.0, 1.15, 1.3, 1.6)


def against_repair_timing(designs: Sequence[str]) -> Iterator[Figure]:
    for name in designs:
        with steps_folder() as cache:
            bench, context = prepared(Steps(cache, toolchain()), name)
            ours, theirs = (_routed(context, each) for each in _placed(context, bench.elaborated))
        yield Figure(
            f"{name}: area × period over repair_timing's",
            ours[0] * ours[1] / (theirs[0] * theirs[1]),
            most=1,
            detail="; ".join("{:.0f} µm² at {:.3f} ns".format(*each) for each in (ours, theirs)),
        )


def _placed(context: LayoutContext, elaborated: File) -> tuple[Placed, Placed]:
    """Ours, and OpenROAD's best by the estimated wires."""
    best, note = synthesise(context, elaborated, None).best, Message("")
    aims = Aims.usual(context.placement)
    rough = placement.place_roughly(context, best.netlist, best.area_um2, aims.density, note)
    optimised = placement.optimise(context, rough, aims, note)
    ours, theirs = placement.complete(context, rough, optimised, aims, note), []
    for share, early_sizing in product(_SHARES, (False, True)):
        try:
            repaired = _repair(
                context.steps,
                rough.layout.views["odb"],
                context.pdk.liberty["typical"],
                context.pdk.technology,
                context.constraints.sdc(round(share * optimised.value, 3)),
                early_sizing,
            )
            theirs.append(placement.complete(context, rough, repaired, aims, note))
        except DesignError as error:  # Its cells may outgrow the die.
            print(f"Left out: {share} periods, {early_sizing=}: {error.message}", file=sys.stderr)
    if not theirs:
        raise DesignError("repair_timing gives no legal placement; take another design")

    def rank(placed: Placed) -> float:
        return prod(area_and_period(context, placed.layout.views["nl"], placed.parasitics))

    return ours, min(theirs, key=rank)


@step("Repair timing with OpenROAD", tools=["openroad"])
def _repair(
    work: Workspace,
    placed: File,
    liberty: File,
    technology: AsicTechnology,
    sdc: str,
    early_sizing: bool,
) -> float:
    """Leaves the files that the optimiser does, and gives its period."""
    assert technology.layout
    settings = {
        "odb": placed.path,
        "liberty": liberty.path,
        "unused": technology.dont_use,
        "physical": technology.physical,
        "early_sizing": early_sizing,
        "kohm_per_um": technology.layout.wire_kohm_per_um,
        "pf_per_um": technology.layout.wire_pf_per_um,
        "netlist": NETLIST,
        "positions": placement.POSITIONS,
    }
    work.write("settings.tcl", assignments(settings))
    work.write("constraints.sdc", sdc)
    script = Path(__file__).with_name("repair.tcl")
    work.run(["openroad", "-no_init", "-no_splash", "-exit", script], "repair.log")
    return float(work.read("period.txt"))


def _routed(context: LayoutContext, placed: Placed) -> tuple[float, float]:
    routed = routing.route(context, placed, Message(""))
    if errors := routing.routing_errors(routed):
        raise DesignError(f"{errors} nets cannot be routed; take another design")
    views = routing.finish(context, routed, Message("")).views
    spef = views[f"spef:{context.layout.parasitics['typical']}"]
    return area_and_period(context, routed.views["nl"], spef)
