"""From the arguments of `aebench bench` to its jobs. All is checked before anything runs."""

from collections import Counter
from collections.abc import Callable, Sequence

from aebench.catalog.clocks import check_clock
from aebench.catalog.design import fetch_design, load_design
from aebench.catalog.lookup import unambiguous_design
from aebench.catalog.study import load_study, unambiguous_study
from aebench.engine.limits import StepLimits
from aebench.errors import RequestError
from aebench.job import Job
from aebench.record import Stage
from aebench.simulation.reference import check_request
from aebench.targets.registry import load_technology, target_for

_MOST_POINTS = 32


def requested_jobs(
    requests: Sequence[str],
    *,
    study_name: str | None,
    tech: str,
    stage: Stage | None,
    clocks_mhz: Sequence[float],
    sweep: int | None = None,
    seeds: Sequence[int],
    glitch: bool,
    limits: StepLimits,
    fetching: Callable[[str], object] | None = None,
) -> list[Job]:
    """One for each design, clock and seed. A study's own clocks give way to `clocks_mhz`.

    For a `sweep` they are those of the default operating point, from which its search starts.
    Missing checkouts are fetched only if there is a `fetching`, which hears of each.
    """
    if sweep is not None and not 2 <= sweep <= _MOST_POINTS:
        raise RequestError(
            f"--sweep takes from 2 points, the least area and the highest clock, to {_MOST_POINTS};"
            f" not {sweep}."
        )
    if sweep and clocks_mhz:
        raise RequestError("--sweep finds its own clocks; give either it or --clock.")
    study = load_study(unambiguous_study(study_name)) if study_name else None
    if not (requests or study):
        raise RequestError("name a design or a --study; `aebench list` shows the designs.")
    for clock_mhz in clocks_mhz:
        check_clock(clock_mhz)
    technology = load_technology(tech)
    target = target_for(technology)
    stages, on_fpga = target.stages, technology.kind == "fpga"
    listed = (*study.designs, *(study.fpga_designs if on_fpga else ())) if study else ()
    requests = list(dict.fromkeys([*map(unambiguous_design, requests), *listed]))
    if not stage:
        stage = study.stage if study and (study.stage in stages or not on_fpga) else stages[-1]
    if stage not in stages:
        held = f"stages {' and '.join(stages)}" if stages[1:] else f"stage {stages[0]}"
        raise RequestError(
            f"{technology.name} has only the {held}; add `--stage {stages[-1]}`.\n"
            f"{target.why_no_later_stage}".rstrip()
        )
    if sweep and not target.trades_area_for_clock:
        raise RequestError(f"{technology.name} has nothing to sweep: every clock gets one netlist.")
    if clocks_mhz and not target.has_clock(stage):
        raise RequestError(f"{technology.name} has no clock at {stage}; leave out --clock.")
    points = study.clocks_mhz if study and target.trades_area_for_clock and not sweep else ()
    usual: list[float | None] = [None, *points]
    clocks = dict.fromkeys(clocks_mhz or usual)
    if fetching:
        for request in requests:
            fetch_design(request, fetching)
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
            stage=stage,
            clock_mhz=clock,
            seed=seed,
            glitch=glitch,
            limits=limits,
        )
        for design in designs
        for clock in clocks
        for seed in seeds
    ]
