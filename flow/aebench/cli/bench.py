"""`aebench bench`."""

from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from aebench.cli.display import err, out, short, show_error
from aebench.cli.options import DEFAULT_TECH, Fetch, Seed, names_tech, unambiguous_tech
from aebench.engine.limits import StepLimits
from aebench.errors import RequestError

_LIMITS = StepLimits()
_FALLBACK = "Meanwhile, this run takes the generic library and stops after synthesis."
_GENERIC = (
    "These figures are generic: their cell library is a simple model, and no real process. "
    f"Compare them only with each other; for real ones, use --tech {DEFAULT_TECH}."
)


class StageChoice(StrEnum):
    SYNTH = "synth"
    PLACE = "place"
    ROUTE = "route"


def bench(
    context: typer.Context,
    designs: Annotated[
        list[str] | None, typer.Argument(help="Built-in names, or paths of design.toml.")
    ] = None,
    study: Annotated[str | None, typer.Option(help="Also the designs of this study.")] = None,
    tech: Annotated[
        str,
        typer.Option(
            help="sky130hd, gf180mcu, ihp-sg13g2, nangate45 or generic; "
            "the FPGAs ecp5, xc6v or cyclonev; or a technology file.",
            callback=unambiguous_tech,
        ),
    ] = DEFAULT_TECH,
    stage: Annotated[
        StageChoice | None,
        typer.Option(help="The last stage to run.", show_default="the study's, or the last"),
    ] = None,
    clock: Annotated[
        list[float] | None,
        typer.Option(
            metavar="MHZ",
            help="The clock to meet; may be repeated.",
            show_default="least area × period",
        ),
    ] = None,
    sweep: Annotated[
        int | None,
        typer.Option(metavar="N", help="N operating points, from minimum area to maximum clock."),
    ] = None,
    seed: Seed = 1,
    seeds: Annotated[
        int, typer.Option(min=1, max=1000, metavar="COUNT", help="Repeat with COUNT seeds.")
    ] = 1,
    glitch: Annotated[
        bool, typer.Option(help="Include glitch power. Leaving it out underestimates power.")
    ] = True,
    most_jobs: Annotated[
        int, typer.Option("--jobs", min=1, help="The most jobs to run at once on this machine.")
    ] = 1,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run the jobs on this Dask cluster.")
    ] = None,
    step_minutes: Annotated[
        float, typer.Option(help="The time limit of each step.")
    ] = _LIMITS.time_s / 60,
    step_gb: Annotated[
        float, typer.Option(help="The memory limit of each tool.")
    ] = _LIMITS.memory_mb / 1024,
    out_folder: Annotated[Path, typer.Option("--out", help="Where records go.")] = Path("runs"),
    no_cache: Annotated[bool, typer.Option("--no-cache", help="Rerun cached steps.")] = False,
    fetch: Fetch = False,
) -> None:
    """Measure area, clock, throughput and power, and write a record for each design."""
    from aebench.campaign.agenda import Agenda
    from aebench.campaign.request import requested_jobs
    from aebench.campaign.resuming import check_name_is_free
    from aebench.campaign.store import files_folder
    from aebench.campaign.sweep import Sweeps
    from aebench.cli.campaign import Campaign
    from aebench.cli.results import show_record, show_table
    from aebench.engine.cache import in_use
    from aebench.files import check_writable
    from aebench.provenance import job_tools, provenance
    from aebench.record import GENERIC_TECH, Record
    from aebench.targets.base import DownloadError
    from aebench.targets.registry import target_for
    from aebench.toolchain.tools import toolchain

    for option, limit in (("--step-minutes", step_minutes), ("--step-gb", step_gb)):
        if not 0 < limit <= 1e6:
            raise RequestError(f"{option} must be above 0 and at most a million; not {limit:g}.")
    if scheduler and most_jobs > 1:
        raise RequestError("--jobs is for this machine; a cluster runs one job for each thread.")
    jobs_on = partial(
        requested_jobs,
        designs or [],
        study_name=study,
        stage=stage.value if stage else None,
        clocks_mhz=clock or [],
        sweep=sweep,
        seeds=range(seed, seed + seeds),
        glitch=glitch,
        limits=StepLimits(time_s=60 * step_minutes, memory_mb=1024 * step_gb),
        fetching=err.print if fetch else None,
    )
    jobs = jobs_on(tech=tech)
    check_writable(out_folder)
    with in_use():
        try:
            target_for(jobs[0].technology).obtain(err.print)
        except DownloadError as error:
            if names_tech(context) or ((stage or study) and jobs[0].stage != "synth"):
                raise
            err.print(f"{error.message}\n{_FALLBACK}", style="yellow")
            jobs = jobs_on(tech=GENERIC_TECH)
        check_writable(jobs[0].record_path(out_folder).parent)
        for job in jobs:
            check_name_is_free(job, out_folder)
        target = target_for(jobs[0].technology)
        tools = toolchain(err.print)
        job_tools(jobs[0], target, tools)

        origin = partial(provenance, target=target, tools=tools)
        agenda = Sweeps(jobs, sweep, out_folder, origin, err.print) if sweep else Agenda(jobs)
        campaign = Campaign(agenda, tools, target, out_folder, no_cache)
        parallel = scheduler or min(most_jobs, sweep or len(jobs)) > 1
        records: dict[str, Record | None] = {}
        status = 0
        for job, outcome in (
            campaign.side_by_side(most_jobs, scheduler) if parallel else campaign.one_by_one()
        ):
            records[job.label] = outcome.record
            if outcome.error:
                show_error(job.label, outcome.error)
                status = max(status, outcome.error.exit_status)
            elif outcome.record:
                show_record(job.label, outcome.record)
            if outcome.record:
                path = job.record_path(out_folder)
                out.print(f"  record: {short(path)}\n  files:  {short(files_folder(path))}")
            if outcome.notice:
                err.print(f"  {outcome.notice}", style="yellow")
    if len(records) > 1:
        show_table({label: records[label] for label in agenda.labels})
    if jobs[0].technology.name == GENERIC_TECH and any(r and r.metrics for r in records.values()):
        out.print(_GENERIC, style="yellow")
    raise typer.Exit(status)
