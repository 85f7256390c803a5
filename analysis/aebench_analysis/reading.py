"""Finds the records in a folder, and refuses any whose figures cannot be trusted."""

import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel

from aebench.record import NotARecordError, NotJsonError, Power, Record, RecordError, read_record
from aebench_analysis.entries import STAGES

# Every other number in the metrics is divided by or compared as a ratio, so it must be positive.
_ANY_SIGN = {"critical_path", "power_interval_mw"}
_MAY_BE_ZERO = {
    *("flip_flops", "latches", "block_rams", "modules", "random_bits_per_bit"),
    *("key_setup", "message_bytes", "ad_bytes"),
    *Power.model_fields,
}


@dataclass(frozen=True)
class Found:
    records: dict[Path, Record]
    skipped: tuple[Path, ...] = ()  # Other JSON, relative to the folder.

    @property
    def notices(self) -> list[str]:
        return [f"{path} is not a record, and is skipped." for path in self.skipped]


def read_folder(folder: Path) -> Found:
    """`folder` is an output folder, one of its technologies or stages, or a single record."""
    if folder.is_file():
        return Found({folder: _checked(folder)})
    if not folder.is_dir():
        raise RecordError(f"there is no folder {folder}.")
    records, skipped = {}, []
    for path in _json_files(folder):
        try:
            records[path] = _checked(path)
        except NotARecordError as error:
            among_records = path.absolute().parent.name in STAGES
            had_a_run = path.with_suffix(".files").is_dir()
            if had_a_run or (among_records and isinstance(error, NotJsonError)):
                raise
            skipped.append(path.relative_to(folder))
    return Found(records, tuple(skipped))


def _json_files(folder: Path) -> Iterator[Path]:
    """None below a stage's folder, where `last-good/` holds records that are not current."""
    patterns = ["*.json", *(f"{up}{stage}/*.json" for up in ("", "*/") for stage in STAGES)]
    paths = [path for pattern in patterns for path in folder.glob(pattern) if not path.is_dir()]
    # By stem, so that a design's default seed comes before its others.
    for path in sorted(paths, key=lambda path: (path.parent, path.stem)):
        if not any(part.startswith(".") for part in path.relative_to(folder).parts):
            yield path


def _checked(path: Path) -> Record:
    record = read_record(path)
    if record.status == "failed":
        return record.model_copy(update={"metrics": None, "checks": None})
    if record.metrics is None or record.checks is None:
        raise RecordError(f"{path} has the status ok, but no metrics or no checks.")
    if record.cost is None:
        raise RecordError(f"{path} has the status ok, but neither area_kge nor luts.")
    figures = {"requested_clock_mhz": record.requested_clock_mhz, "metrics": record.metrics}
    for keys, value in _numbers(figures):
        allowed = 0 < value < sys.float_info.max or (value == 0 and _MAY_BE_ZERO & set(keys))
        if not allowed and not _ANY_SIGN & set(keys):
            raise RecordError(f"{path}: {'.'.join(keys)} is {value}, not a positive number.")
    return record


def _numbers(part: object, *keys: str) -> Iterator[tuple[tuple[str, ...], float]]:
    """Each with the keys that lead to it. Keys that a later version added are left alone."""
    if isinstance(part, BaseModel):
        part = vars(part)
    elif isinstance(part, tuple):
        part = dict(enumerate(part))
    if isinstance(part, dict):
        for key, value in part.items():
            yield from _numbers(value, *keys, str(key))
    elif isinstance(part, int | float) and not isinstance(part, bool):
        yield keys, part
