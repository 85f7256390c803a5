"""The output folder: each job's record, and beside it the folder of its files."""

import io
import shutil
import zipfile
from pathlib import Path

from filelock import FileLock

from aebench.campaign.outcome import Outcome
from aebench.errors import RequestError, from_os_error
from aebench.record import Provenance, Record, read_record


def files_folder(record_path: Path) -> Path:
    return record_path.with_suffix(".files")


def store(outcome: Outcome, path: Path) -> Outcome:
    """Replaces the record at `path` and its folder, or neither. Points the error at its files."""
    if outcome.record is None:
        return outcome
    folder, aside = files_folder(path), path.with_name(".incoming")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.with_name(".lock")):
            try:
                shutil.rmtree(aside, ignore_errors=True)
                (aside / "new").mkdir(parents=True)
                with zipfile.ZipFile(io.BytesIO(outcome.archive)) as archive:
                    archive.extractall(aside / "new")
                outcome.record.write(aside / "record")
                if folder.exists():
                    folder.rename(aside / "old")
                (aside / "new").rename(folder)
                (aside / "record").replace(path)
            finally:
                shutil.rmtree(aside, ignore_errors=True)
    except OSError as error:
        error.filename = path
        return Outcome(None, from_os_error(error))
    if outcome.error:
        outcome.error.files = {label: folder / name for label, name in outcome.error.files.items()}
    return Outcome(outcome.record, outcome.error)


def earlier_record(path: Path) -> Record | None:
    try:
        return read_record(path)
    except RequestError:
        return None


def finished_record(path: Path, wanted: Provenance) -> Record | None:
    """The record at `path`, if it is good, has its files, and comes from the same inputs."""
    record = earlier_record(path)
    if record is None or record.status != "ok" or not files_folder(path).is_dir():
        return None
    return record if record.provenance.model_copy(update={"steps": ()}) == wanted else None
