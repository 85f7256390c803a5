"""Studies, as the analysis takes them."""

from aebench.catalog.design import load_design
from aebench.catalog.study import Study


def design_names(study: Study) -> list[str]:
    """The names in the records: a study may give a design as the path of its manifest."""
    paths = {name for name in study.designs if "/" in name or ".toml" in name}
    return [load_design(name).name if name in paths else name for name in study.designs]
