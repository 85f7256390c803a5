"""One design through one stage."""

from dataclasses import asdict
from importlib import metadata
from pathlib import Path

from aebench.campaign.run_folder import RunFolder
from aebench.catalog.design import Design
from aebench.catalog.technology import Technology
from aebench.circuit.netlist import Netlist, read_verilog
from aebench.errors import DesignError
from aebench.files import hash_text, hash_tree
from aebench.hardening.context import NETLIST, Context, clock_missed
from aebench.hardening.implementation import Implementation
from aebench.hardening.layout.search import lay_out
from aebench.hardening.settings import FlowSettings
from aebench.hardening.synthesis import synthesise
from aebench.locations import PACKAGE
from aebench.measurement.area import counted_cells, measure_area
from aebench.measurement.figures import Measurements, figures
from aebench.measurement.power import SAIF, measure_power
from aebench.measurement.timing import PATHS
from aebench.pdk import Pdk
from aebench.record import Checks, Metrics, Provenance, Record, Stage, record_path
from aebench.schema import Value
from aebench.simulation.cycles import sustained_bytes
from aebench.simulation.netlist_check import simulate_netlist
from aebench.simulation.verification import Testbench
from aebench.steps import THREADS, Steps

# The code that can move a figure.
_FLOW = ("circuit", "hardening", "measurement", "simulation", "toolchain")
_TOOLS = ("yosys", "openroad", "verilator", "c++")
_LAYOUT_TOOLS = {"synth": (), "place": ("librelane",), "route": ("librelane", "klayout", "magic")}


class Job(Value):
    """Serialisable, and complete but for the tools and the PDK."""

    design: Design
    technology: Technology
    settings: FlowSettings
    stage: Stage
    clock_mhz: float | None
    seed: int

    def record_path(self, out: Path) -> Path:
        identity = self.design.name, self.clock_mhz, self.seed
        return record_path(out, self.technology.name, self.stage, *identity)

    def tools(self) -> tuple[str, ...]:
        return _TOOLS + _LAYOUT_TOOLS[self.stage]


def run_job(
    job: Job, steps: Steps, pdk: Pdk, folder: RunFolder
) -> tuple[Record, DesignError | None]:
    """A design's failure gives a record too. The run's files replace those in `folder`."""
    metrics = checks = failure = None
    files: dict[str, Path | str] = {}
    try:
        metrics, checks = _measure(job, steps, pdk, files)
    except DesignError as error:
        failure = error
    folder.replace(files, steps.done, failure)
    record = Record(
        design=job.design.name,
        group=job.design.group,
        interface=job.design.interface,
        tech=job.technology.name,
        stage=job.stage,
        requested_clock_mhz=job.clock_mhz,
        seed=job.seed,
        status="failed" if failure else "ok",
        error=failure.for_record() if failure else None,
        metrics=metrics,
        checks=checks,
        provenance=_provenance(job, steps, pdk),
    )
    return record, failure


def _measure(
    job: Job, steps: Steps, pdk: Pdk, files: dict[str, Path | str]
) -> tuple[Metrics, Checks]:
    bench = Testbench.prepare(steps, job.design, job.seed)
    rtl = bench.check_rtl()

    context = Context.prepare(steps, job.settings, pdk, job.design.rtl, job.seed)
    clock_ns = 1000 / job.clock_mhz if job.clock_mhz else None
    synthesis = synthesise(context, bench.elaborated, clock_ns)
    best = synthesis.best
    if clock_ns and best.period_ns > clock_ns:
        raise clock_missed(clock_ns, best.period_ns, "synth")
    if job.stage == "synth":
        built = Implementation(context.subject(best.netlist), best.timing)
    else:
        built = lay_out(context, best, job.stage, clock_ns)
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

    measurements = Measurements(
        area=measure_area(netlist, context.library),
        gate_equivalent_um2=context.library.gate_equivalent_um2,
        timing=timing,
        clock_period_ns=period_ns,
        block_bits=8 * bench.driver.block_bytes,
        cycles=simulated.verdict.cycles,
        sustained_bytes=sustained_bytes(bench.reference.bare, bench.driver.block_bytes),
        power=powered.value.power,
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


def _provenance(job: Job, steps: Steps, pdk: Pdk) -> Provenance:
    tools = [*job.tools(), *(["netgen"] if job.stage == "route" else [])]
    return Provenance(
        aebench=metadata.version("aebench"),
        rtl_sha256=job.design.rtl.digest(),
        settings_sha256=hash_text(job.model_dump_json(include={"technology", "settings"})),
        pdk_sha256=pdk.digest(layout=job.stage != "synth"),
        flow_sha256=hash_text("".join(hash_tree(PACKAGE / folder) for folder in _FLOW)),
        tools_from=steps.tools.source,
        tools={tool: steps.tools.versions[tool] for tool in tools if tool in steps.tools.versions},
        threads=THREADS,
        seeds={"simulation": job.seed} | ({} if job.stage == "synth" else {"placement": job.seed}),
        steps=tuple(usage for usage, _ in steps.done),
    )
