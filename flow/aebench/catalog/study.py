"""Studies: configs/studies/NAME.toml, or such a file of the user's own."""

from pathlib import Path
from typing import Any

from pydantic import Field

from aebench.catalog.clocks import check_clock
from aebench.catalog.lookup import as_path, is_built_in, looks_like_path, unambiguous_design
from aebench.catalog.manifest import FileName
from aebench.catalog.named import find_config, unambiguous_config
from aebench.errors import RequestError
from aebench.record import Stage
from aebench.schema import Value, load, place_of


class StudyFile(Value):
    summary: str = ""
    designs: tuple[FileName, ...] = Field(min_length=1)
    fpga_designs: tuple[FileName, ...] = ()  # Those that are added on an FPGA.
    stage: Stage = "route"
    clocks_mhz: tuple[float, ...] = ()  # Beside the best operating point.
    report: dict[str, Any] = Field(default_factory=dict)  # The analysis reads this table.


def load_study(request: str) -> StudyFile:
    """With its designs as `load_design` takes them, wherever the file lies."""
    path = find_config("study", "studies", request)
    study = load(StudyFile, path)
    for clock_mhz in study.clocks_mhz:
        check_clock(clock_mhz, f"{place_of(path, 'clocks_mhz')}: clocks_mhz")
    lists = {"designs": study.designs, "fpga_designs": study.fpga_designs}
    return study.model_copy(
        update={key: tuple(_design(d, path, key) for d in listed) for key, listed in lists.items()}
    )


def unambiguous_study(request: str) -> str:
    """For a request that a user wrote, before `load_study`."""
    return unambiguous_config("study", "studies", request)


def _design(entry: str, study: Path, key: str) -> str:
    """A bare name that is found nowhere stays, since a report may have records of that name."""
    try:
        if not (is_built_in(entry) or as_path(entry, study.parent)) and (
            looks_like_path(entry) or as_path(entry, Path())
        ):
            raise RequestError(
                f"there is no manifest at {study.parent / entry}. "
                "A study's paths are relative to its own file."
            )
        return unambiguous_design(entry, study.parent)
    except RequestError as error:
        raise RequestError(f"{place_of(study, key, entry)}: {error.message}") from None
