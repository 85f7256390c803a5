"""Studies, as the analysis takes them."""

from pathlib import Path

import aebench_analysis as analysis
from aebench.catalog.lookup import BUILT_IN, as_path, built_in, is_built_in
from aebench.catalog.manifest import read_manifest
from aebench.catalog.named import configs_in, find_config
from aebench.catalog.study import StudyFile, load_study
from aebench.files import read_toml
from aebench.locations import CONFIGS
from aebench.schema import load, validate


def design_names(study: StudyFile) -> list[str]:
    """The names in the records: a study may give a design as the path of its manifest."""
    return [_name(request) for request in study.designs]


def _name(request: str) -> str:
    if is_built_in(request) or not (found := as_path(request, Path())):
        return request
    path, variant = found
    name = read_manifest(path, variant).name
    return f"{name}@{variant}" if variant else name


def _built_in_or_not(study: StudyFile) -> dict[str, bool]:
    """A built-in name means that design, unless the study gives a path to a core of that name."""
    found = dict.fromkeys(built_in(), True)
    for request in (*study.designs, *study.fpga_designs):
        if (name := _name(request)) in found and name != request:
            found[name] = Path(request).resolve().is_relative_to(BUILT_IN.resolve())
    return found


def _paper(name: str, study: Path) -> analysis.Published:
    beside = study.parent / name
    request = str(beside) if beside.is_file() else name
    return load(analysis.Published, find_config("paper", "published", request))


def study_to_report(request: str) -> analysis.Study:
    path, study = find_config("study", "studies", request), load_study(request)
    plan = validate(analysis.Plan, study.report, path)
    return analysis.Study(
        name=path.stem,
        designs=tuple(design_names(study)),
        fpga_designs=tuple(map(_name, study.fpga_designs)),
        stage=study.stage,
        clocks_mhz=study.clocks_mhz,
        plan=plan,
        published=_paper(plan.published, path) if plan.published else None,
        ranked_papers={item.published: _paper(item.published, path) for item in plan.rankings},
        built_in=_built_in_or_not(study),
    )


def built_in_studies() -> dict[str, analysis.Study]:
    return {name: study_to_report(name) for name in configs_in("studies")}


def family_titles() -> dict[str, str]:
    return read_toml(CONFIGS / "families.toml")
