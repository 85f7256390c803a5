"""`aebench bench`."""

import math
from collections import Counter
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from aebench.cli.display import StepLines, err, out, short, show_error
from aebench.cli.options import Seed
from aebench.errors import RequestError

if TYPE_CHECKING:
    from aebench.campaign.job import Job

SLOWEST_MHZ, FASTEST_MHZ = 0.001, 1e6


class StageChoice(StrEnum):
    SYNTH = "synth"
    PLACE = "place"
    ROUTE = "route"


def bench(
    designs: Annotated[
        list[str] | None, typer.Argument(help="Built-in names, or paths of design.toml.")
    ] = None,
    study: Annotated[str | None, typer.Option(help="Also the designs of this study.")] = None,
    tech: Annotated[
        str, typer.Option(help="sky130hd, nangate45 or a technology file.")
    ] = "sky130hd",
    stage: Annotated[
        StageChoice | None,
        typer.Option(help="How far to go.", show_default="route, or the study's"),
    ] = None,
    clock: Annotated[
        float | None,
        typer.Option(metavar="MHZ", help="The clock to meet.", show_default="least area × period"),
    ] = None,
    seed: Seed = 1,
    out_folder: Annotated[Path, typer.Option("--out", help="Where records go.")] = Path("runs"),
    no_cache: Annotated[bool, typer.Option("--no-cache", help="Run every step afresh.")] = False,
) -> None:
    """Measure area, clock, throughput and power, and write a record for each design."""
    from aebench.campaign.job import run_job
    from aebench.campaign.run_folder import RunFolder
    from aebench.cli.results import show_record, show_table
    from aebench.files import check_writable
    from aebench.pdk import obtain_pdk
    from aebench.steps import Steps, steps_folder
    from aebench.toolchain.tools import NETGEN_ADVICE, toolchain

    jobs = _jobs(designs or [], study, tech, stage, clock, seed)
    check_writable(jobs[0].record_path(out_folder).parent)
    pdk = obtain_pdk(jobs[0].technology, err.print)
    tools = toolchain(err.print)
    tools.identity(*jobs[0].tools())
    if jobs[0].stage == "route" and "netgen" not in tools.versions:
        err.print(NETGEN_ADVICE, style="yellow")

    records = []
    with steps_folder(fresh=no_cache) as cache:
        for job in jobs:
            err.print(f"{job.design.name} on {job.technology.name}, to {job.stage}", style="bold")
            path = job.record_path(out_folder)
            folder = RunFolder(path.with_suffix(".files"))
            record, failure = run_job(job, Steps(cache, tools, StepLines()), pdk, folder)
            record.write(path)
            records.append(record)
            if failure:
                show_error(job.design.name, failure)
            else:
                show_record(record)
            out.print(f"  record: {short(path)}")
            if folder.path.exists():
                out.print(f"  files:  {short(folder.path)}")
    if len(records) > 1:
        show_table(records)
    raise typer.Exit(int(any(record.status != "ok" for record in records)))


def _jobs(
    requests: list[str],
    study_name: str | None,
    tech: str,
    choice: StageChoice | None,
    clock_mhz: float | None,
    seed: int,
) -> "list[Job]":
    """Checks the whole request before any of it runs."""
    from aebench.campaign.job import Job
    from aebench.catalog.design import load_design
    from aebench.catalog.study import load_study
    from aebench.catalog.technology import load_technology
    from aebench.hardening.settings import flow_settings
    from aebench.record import Stage
    from aebench.simulation.reference import check_request

    study = load_study(study_name) if study_name else None
    requests = list(dict.fromkeys([*requests, *(study.designs if study else ())]))
    if not requests:
        raise RequestError("name a design or a --study; `aebench list` shows the designs.")
    if clock_mhz is not None and (
        math.isnan(clock_mhz) or not SLOWEST_MHZ <= clock_mhz <= FASTEST_MHZ
    ):
        raise RequestError(
            f"--clock is in MHz, from {SLOWEST_MHZ:g} to {FASTEST_MHZ:.0f}; not {clock_mhz:g}."
        )
    stage: Stage = choice.value if choice else study.stage if study else "route"
    technology = load_technology(tech)
    if stage != "synth" and technology.layout is None:
        raise RequestError(f"{technology.name} has only the stage synth; add `--stage synth`.")
    designs = [load_design(request) for request in requests]
    for design in designs:
        check_request(design)
    name, count = Counter(design.name for design in designs).most_common(1)[0]
    if count > 1:
        raise RequestError(
            f"{count} of these designs are named {name}, and would share one record."
        )
    return [
        Job(
            design=design,
            technology=technology,
            settings=flow_settings(),
            stage=stage,
            clock_mhz=clock_mhz,
            seed=seed,
        )
        for design in designs
    ]
