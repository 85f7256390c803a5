"""Studies, as the analysis takes them."""

import aebench_analysis as analysis
from aebench.catalog.design import load_design
from aebench.catalog.named import find_config
from aebench.catalog.study import Study, load_study
from aebench.schema import load, validate


def design_names(study: Study) -> list[str]:
    """The names in the records: a study may give a design as the path of its manifest."""
    return [load_design(d).name if "/" in d or ".toml" in d else d for d in study.designs]


def study_to_report(request: str) -> analysis.Study:
    path, study = find_config("study", "studies", request), load_study(request)
    plan = validate(analysis.Plan, study.report, path)
    published = None
    if plan.published:
        beside = path.parent / plan.published
        name = str(beside) if beside.is_file() else plan.published
        published = load(analysis.Published, find_config("paper", "published", name))
    return analysis.Study(
        name=path.stem,
        designs=tuple(design_names(study)),
        stage=study.stage,
        clocks_mhz=study.clocks_mhz,
        plan=plan,
        published=published,
    )
