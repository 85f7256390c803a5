"""A hardened netlist as an implementation: its area, its timing and its files."""

from dataclasses import asdict, dataclass

from aebench.record import Corner, SearchPoint
from aebench.section import Section
from aebench.simulation.verification import Verified
from aebench.targets.asic.context import NETLIST, Context
from aebench.targets.asic.hardened import Hardened
from aebench.targets.asic.mapping import register_holders
from aebench.targets.asic.netlist.area import Area, counted_cells, measure_area
from aebench.targets.asic.netlist.corner import read_corner
from aebench.targets.asic.netlist.gates import GateModel, gate_model
from aebench.targets.asic.netlist.library import Library
from aebench.targets.asic.netlist.netlist import Netlist, read_netlist
from aebench.targets.asic.registers import as_named_in
from aebench.targets.asic.timing.paths import PATHS, Timing
from aebench.targets.asic.timing.sta import Subject
from aebench.targets.base import Implementation
from aebench.targets.registers import Holders


@dataclass(frozen=True)
class AsicImplementation(Implementation):
    model: GateModel
    least_period_ns: float
    period_ns: float
    cells: Netlist  # Without those that only fill rows or tie wells.
    library: Library
    subject: Subject
    timing: Timing
    holders: Holders  # Where synthesis has put the RTL's registers.


def implementation(
    context: Context,
    verified: Verified,
    built: Hardened,
    points: tuple[SearchPoint, ...],
    clock_ns: float | None,
) -> AsicImplementation:
    file, timing, library = built.subject.netlist, built.timing.value, context.library
    # The file that was timed is read afresh, so that it is also what is counted and simulated.
    netlist = read_netlist(context.steps, file, context.top).value
    cells = counted_cells(netlist, library, context.pdk.technology)
    area, period_ns = measure_area(cells, library), clock_ns or timing.period_ns
    area_kge = area.area_um2 / library.gate_equivalent_um2 / 1000
    tap = timing.period_ns * verified.verdict.cycles.encrypt_per_block * area_kge
    metrics = {
        "area_kge": area_kge,
        "tap_ns_kge": tap,
        "tap_per_bit_ns_kge": tap / (8 * verified.bench.driver.block_bytes),
        "synthesis_points": points,
    }
    latency_ns = timing.io_latency_ns if built.subject.spef else None
    files = {NETLIST: file, PATHS: built.timing.file(PATHS), **built.files}
    elaborated = verified.bench.elaborated
    holders = register_holders(context.steps, elaborated, context.top, context.pdk, library)
    return AsicImplementation(
        netlist=file,
        model=gate_model(cells, library, context.constraints.clock_port),
        least_period_ns=timing.period_ns,
        period_ns=period_ns,
        section=Section(
            metrics | _metrics(built, area),
            _checks(built) | {"corners": _corners(context, built)},
            {**files, "constraints.sdc": context.constraints.sdc(period_ns, latency_ns)},
        ),
        cells=cells,
        library=library,
        subject=built.subject,
        timing=timing,
        holders=as_named_in(cells, holders),
    )


def _metrics(built: Hardened, area: Area) -> dict[str, object]:
    timing, slow = built.timing.value, built.corners.get("slow")
    return dict(area) | {
        "die_area_um2": built.die_area_um2,
        "utilisation": area.area_um2 / built.core_area_um2 if built.core_area_um2 else None,
        "fmax_register_mhz": 1000 / timing.register_period_ns
        if timing.register_period_ns
        else None,
        "fmax_slow_mhz": 1000 / slow.period_ns if slow else None,
        "critical_path": timing.critical_path,
    }


def _corners(context: Context, built: Hardened) -> dict[str, Corner]:
    timed = built.corners or ["typical"]
    return {role: read_corner(context.steps, context.pdk.liberty[role]).value for role in timed}


def _checks(built: Hardened) -> dict[str, object]:
    timings = built.corners.values() or [built.timing.value]
    kinds = [violation.kind for timing in timings for violation in timing.violations]
    checks: dict[str, object] = {
        "slew_violations": kinds.count("slew"),
        "capacitance_violations": kinds.count("capacitance"),
    }
    if slacks := {corner: timing.hold_slack_ns for corner, timing in built.corners.items()}:
        checks |= {"hold_slack_ns": min(slacks.values()), "hold_slack_by_corner_ns": slacks}
    if signoff := built.signoff:
        checks |= asdict(signoff) | {"lvs": "passed"}
    return checks
