"""From a synthesised netlist to a placed one with a clock tree."""

import math
from dataclasses import dataclass, replace

from aebench.engine.steps import File, Result, step
from aebench.engine.workspace import Workspace
from aebench.errors import Message
from aebench.targets.asic.context import NETLIST
from aebench.targets.asic.layout.context import LayoutContext, PlacementSettings
from aebench.targets.asic.layout.runner import Layout, run_flow, timing_settings
from aebench.targets.asic.netlist.library import Library
from aebench.targets.asic.netlist.netlist import Netlist, read_verilog
from aebench.targets.asic.optimiser.graph import Placement
from aebench.targets.asic.optimiser.program import Effort, Floor, Optimiser, Wires

POSITIONS = "positions.tsv"
_ROWS = "rows.txt"
_MARGIN_UM = 8.0  # Between core and die, for the wires to the ports.


@dataclass(frozen=True)
class Aims:
    density: float
    period_ns: float | None
    hold_margin_ns: float
    limit_share: float  # How much of Liberty's limits on slew and load a net may use.
    row_share: float = 1.0  # Of the rows, that may hold cells.
    refine: bool = False  # Find the least area × period first, and go on from there to the period.

    @classmethod
    def usual(cls, settings: PlacementSettings) -> "Aims":
        return cls(settings.density, None, settings.hold_margin_ns, settings.limit_share)


@dataclass(frozen=True)
class Rough:
    """A global placement of the netlist without its buffers."""

    netlist: File
    layout: Layout
    side_um: float  # Of the core.
    density: float


@dataclass(frozen=True)
class Placed:
    layout: Layout
    parasitics: File
    density: float  # Lower than was asked for, if the wires needed the room.
    die_area_um2: float
    core_area_um2: float
    estimate_ns: float  # The optimiser's period, without a clock tree.


def place(
    context: LayoutContext, netlist: File, area_um2: float, aims: Aims, note: Message
) -> Placed:
    """`note` tells this try's steps from those of others."""
    rough = place_roughly(context, netlist, area_um2, aims.density, note)
    return complete(context, rough, optimise(context, rough, aims, note), aims, note)


def place_roughly(
    context: LayoutContext, netlist: File, area_um2: float, density: float, note: Message
) -> Rough:
    settings = context.placement
    bare = _without_buffers(context.steps, netlist, context.top, context.library)
    start = Layout({"nl": bare.file(NETLIST)})
    cells_um2 = area_um2 * settings.growth
    side_um = _side_um(context, cells_um2 / density, bare.value)
    rough = run_flow(context, Message(f"Place{note}"), "place", start, _floor(context, side_um))

    # Wires grow with the core's side and tracks with its square, so a larger core eases routing.
    tracks_um = side_um**2 * context.layout.tracks_per_um
    crowding = rough.metric("aebench__wire_length") / tracks_um / settings.track_use
    if crowding > 1.02:
        side_um = math.ceil(side_um * crowding)
        title = Message(f"Place on a larger die{note}")
        rough = run_flow(context, title, "place", start, _floor(context, side_um))
    return Rough(bare.file(NETLIST), rough, side_um, cells_um2 / side_um**2)


def complete(
    context: LayoutContext, rough: Rough, optimised: Result[float], aims: Aims, note: Message
) -> Placed:
    """Lays out the optimiser's netlist and positions, and adds the clock tree."""
    settings = context.placement
    positions = {
        "AEBENCH_POSITIONS": optimised.file(POSITIONS),
        "AEBENCH_PORTS": rough.layout.file("ports.tsv"),
    }
    layout = run_flow(
        context,
        Message(f"Lay out the optimised netlist{note}"),
        "take_positions",
        Layout({"nl": optimised.file(NETLIST)}),
        _floor(context, rough.side_um) | positions,
    )
    areas = layout.metric("design__die__area"), layout.metric("design__core__area")

    config = {
        "AEBENCH_HOLD_MARGIN": aims.hold_margin_ns,
        "AEBENCH_SLOW_HOLD_MARGIN": aims.hold_margin_ns + settings.slow_hold_margin_ns,
        "AEBENCH_LIMIT_MARGIN": round(100 * (1 - aims.limit_share * settings.repair_above)),
        "AEBENCH_PORT_DRIVER": context.pdk.technology.driver,
        **timing_settings(context),
    }
    layout = run_flow(
        context, Message(f"Build the clock tree, repair hold{note}"), "clock_tree", layout, config
    )
    parasitics = layout.file(r"estimated\.spef")
    return Placed(layout, parasitics, rough.density, *areas, optimised.value)


def _side_um(context: LayoutContext, core_area_um2: float, ports: int) -> float:
    """Of a square core with room for the cells, and around it for the ports."""
    settings = context.layout
    for_ports = 1.5 * ports * settings.pin_pitch_um / 4
    return math.ceil(max(math.sqrt(core_area_um2), for_ports, settings.least_side_um))


def _floor(context: LayoutContext, side_um: float) -> dict[str, object]:
    return {
        "FP_SIZING": "absolute",
        "DIE_AREA": [0, 0, side_um + 2 * _MARGIN_UM, side_um + 2 * _MARGIN_UM],
        "CORE_AREA": [_MARGIN_UM, _MARGIN_UM, side_um + _MARGIN_UM, side_um + _MARGIN_UM],
        "AEBENCH_SEED": context.seed,
        "AEBENCH_PIN_PITCH": context.layout.pin_pitch_um,
    }


@step("Remove the synthesised buffers", tools=["yosys"])
def _without_buffers(work: Workspace, netlist: File, top: str, library: Library) -> int:
    """Trees made without a placement would tie distant cells together. The value counts ports."""
    stripped = unbuffered(read_verilog(work, netlist.path, top), library)
    work.write(NETLIST, stripped.verilog())
    return len(stripped.terminals)


def unbuffered(netlist: Netlist, library: Library) -> Netlist:
    """Those on kept boundaries stay. So does one that drives a port, which needs its own net."""
    ports = {terminal.net for terminal in netlist.terminals}
    sources, kept = {}, []
    for instance in netlist.instances:
        cell = library.cells[instance.cell]
        copies = len(cell.inputs) == 1 and [f.strip("()") for f in cell.outputs.values()] == [
            f"{{{cell.inputs[0]}}}"
        ]
        if (
            copies
            and not instance.is_kept
            and (output := instance.pins[next(iter(cell.outputs))]) not in ports
        ):
            sources[output] = instance.pins[cell.inputs[0]]
        else:
            kept.append(instance)

    def origin(net: int) -> int:
        return origin(sources[net]) if net in sources else net

    instances = (replace(i, pins={pin: origin(net) for pin, net in i.pins.items()}) for i in kept)
    return replace(netlist, instances=tuple(instances))


def optimise(context: LayoutContext, rough: Rough, aims: Aims, note: Message) -> Result[float]:
    settings, limits = context.placement, {"limit_share": aims.limit_share}
    aim = limits | {"period": aims.period_ns or 0}
    places = [rough.layout.file(POSITIONS)]
    rows = _thin_rows(context.steps, rough.layout.file(_ROWS), aims.row_share).file(_ROWS)
    effort = settings.effort.model_copy(update=limits if aims.refine else aim)
    first = _optimise(
        context, Message(f"Optimise cells and places{note}"), rough.netlist, places, rows, effort
    )
    if not (aims.refine and aims.period_ns):
        return first
    places.append(first.file(POSITIONS))
    effort = settings.refinement.model_copy(update=aim)
    title = Message(f"Refine for the clock{note}")
    return _optimise(context, title, first.file(NETLIST), places, rows, effort)


@step("Choose the rows for cells")
def _thin_rows(work: Workspace, rows: File, share: float) -> None:
    work.write(_ROWS, with_empty_rows(rows.path.read_text(), share))


def with_empty_rows(floor: str, share: float) -> str:
    """Blocks all but a share of the rows, evenly. The format is that of optimiser/cpp/rows.h.

    A larger die alone does not ease a hot spot, such as a table S-box, since the optimiser draws
    its cells together again.
    """
    rows, sites = map(int, floor.splitlines()[1].split())
    empty = (row for row in range(rows) if math.ceil((row + 1) * share) == math.ceil(row * share))
    return floor + "".join(f"{row} 0 {sites}\n" for row in empty)


def _optimise(
    context: LayoutContext,
    title: Message,
    netlist: File,
    positions: list[File],
    rows: File,
    effort: Effort,
) -> Result[float]:
    settings = context.layout
    wires = Wires(
        capacitance_per_um=settings.wire_pf_per_um * context.placement.wire_share,
        capacitance_per_pin=settings.wire_pf_per_pin,
        resistance_per_um=settings.wire_kohm_per_um,
        cost_per_um=context.placement.wire_cost * context.library.gate_equivalent_um2,
        clock_slew=settings.clock_slew_ns,
        detour=context.placement.detour_um,
        reset_margin=context.placement.reset_margin,
    )
    floor = Floor(_read_positions(positions), rows, wires, context.seed)
    return _anneal.titled(title)(
        context.steps, netlist, context.top, context.optimiser, effort, floor
    )


@step("Optimise cells and places", tools=["yosys"])
def _anneal(
    work: Workspace, netlist: File, top: str, optimiser: Optimiser, effort: Effort, floor: Floor
) -> float:
    result = optimiser.run(work, read_verilog(work, netlist.path, top), effort, floor)
    work.write(NETLIST, result.netlist.verilog())
    work.write(POSITIONS, "".join(f"{n}\t{x}\t{y}\n" for n, (x, y) in result.placement.items()))
    return result.period_ns


def _read_positions(files: list[File]) -> Placement:
    """A later file overrides an earlier one."""
    rows = (line.split("\t") for file in files for line in file.path.read_text().splitlines())
    return {name: (float(x), float(y)) for name, x, y in rows}
