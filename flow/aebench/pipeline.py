"""The steps of one job, from the RTL check to its figures."""

from dataclasses import asdict
from pathlib import Path

from aebench.engine.steps import Steps
from aebench.figures import Measurements, figures
from aebench.job import Job
from aebench.probes.netlist_check import simulate_netlist
from aebench.probes.power.analysis import SAIF, measure_power
from aebench.probes.power.glitches import measure_glitches
from aebench.record import Checks, Metrics
from aebench.simulation.cycles import sustained_bytes
from aebench.simulation.verification import Testbench
from aebench.targets.asic.context import NETLIST, Context, clock_missed
from aebench.targets.asic.implementation import Implementation
from aebench.targets.asic.layout.search import lay_out
from aebench.targets.asic.netlist.area import counted_cells, measure_area
from aebench.targets.asic.netlist.netlist import Netlist, read_verilog
from aebench.targets.asic.pdk import Pdk
from aebench.targets.asic.synthesis import synthesise
from aebench.targets.asic.timing.paths import PATHS


def measure(
    job: Job, steps: Steps, pdk: Pdk, files: dict[str, Path | str]
) -> tuple[Metrics, Checks]:
    """Adds to `files` what the user should keep, as paths or texts, also if a later step fails."""
    bench = Testbench.prepare(steps, job.design, job.seed)
    rtl = bench.check_rtl()

    context = Context.prepare(steps, job.settings, pdk, bench.hardened, job.seed)
    clock_ns = 1000 / job.clock_mhz if job.clock_mhz else None
    synthesis = synthesise(context, bench.elaborated, clock_ns)
    best = synthesis.best
    if clock_ns and best.period_ns > clock_ns:
        raise clock_missed(clock_ns, best.period_ns, "synth")
    if job.stage == "synth":
        built = Implementation(context.subject(best.netlist), best.timing)
    else:
        built = lay_out(context, synthesis, job.stage, clock_ns)
    timing = built.timing.value
    period_ns = clock_ns or timing.period_ns
    latency_ns = timing.io_latency_ns if built.subject.spef else None
    files |= {NETLIST: built.subject.netlist.path, PATHS: built.timing.file(PATHS).path}
    files |= {name: file.path for name, file in built.files.items()}
    files["constraints.sdc"] = context.constraints.sdc(period_ns, latency_ns)

    netlist = counted_cells(_read_back(context, built), context.library, job.technology)
    simulated = simulate_netlist(bench, netlist, context.library, rtl)
    powered = measure_power(steps, built.subject, simulated.activity, period_ns)
    files[SAIF] = powered.file(SAIF).path
    glitch = None
    if job.glitch:
        glitch = measure_glitches(
            bench,
            netlist,
            context.library,
            simulated,
            built.subject,
            timing,
            period_ns,
            powered.value,
        )

    measurements = Measurements(
        area=measure_area(netlist, context.library),
        gate_equivalent_um2=context.library.gate_equivalent_um2,
        timing=timing,
        clock_period_ns=period_ns,
        block_bits=8 * bench.driver.block_bytes,
        cycles=simulated.verdict.cycles,
        sustained_bytes=sustained_bytes(bench.reference.bare, bench.driver.block_bytes),
        power=powered.value.power,
        power_interval_mw=powered.value.interval_mw,
        glitch=glitch,
        workload_cycles=powered.value.cycles,
        workload_bits=simulated.message_bits,
        synthesis_points=synthesis.points,
        die_area_um2=built.die_area_um2,
        core_area_um2=built.core_area_um2,
        slow_period_ns=built.corners["slow"].period_ns if "slow" in built.corners else None,
    )
    checks = Checks(
        netlist_vectors=simulated.verdict.vectors,
        netlist_operations=sum(simulated.verdict.operations.values()),
        annotated_pins=powered.value.annotated_pins,
        total_pins=powered.value.total_pins,
        workload_cycles=powered.value.cycles,
        activity="zero-delay",
        checked_against="model" if job.design.model else "rtl",
        wrapper=job.design.rtl.top if bench.wrapper else None,
    )
    return figures(measurements), checks.model_copy(update=_layout_checks(built))


def _read_back(context: Context, built: Implementation) -> Netlist:
    """The file that was timed is read afresh, so that it is also what is counted and simulated."""
    file = built.subject.netlist
    return context.steps.run(
        "Read the final netlist",
        lambda work: read_verilog(work, file.path, context.top),
        Netlist,
        inputs=["read", file],
        code=["circuit"],
        tools=["yosys"],
    ).value


def _layout_checks(built: Implementation) -> dict[str, object]:
    checks: dict[str, object] = {}
    if slacks := {corner: timing.hold_slack_ns for corner, timing in built.corners.items()}:
        checks |= {"hold_slack_ns": min(slacks.values()), "hold_slack_by_corner_ns": slacks}
    if signoff := built.signoff:
        checks |= asdict(signoff) | {"lvs": "not run" if signoff.lvs_errors is None else "passed"}
    return checks
