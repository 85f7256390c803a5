"""The output folder: each job's record, and beside it the folder of its files."""

import glob
import io
import os
import shutil
import tempfile
import zipfile
from dataclasses import replace
from pathlib import Path

from filelock import FileLock

from aebench.campaign.outcome import Outcome
from aebench.errors import RequestError, from_os_error
from aebench.files import hash_file, write_atomically
from aebench.job import Job
from aebench.record import Provenance, Record, read_record
from aebench.schema import Value

LAST_GOOD = "last-good"

_INDEX = ".index"


class _Index(Value):
    """What a record's folder holds, and whose it is."""

    manifest: str | None  # Relative to the output folder.
    record: str
    files: dict[str, str]


def files_folder(record_path: Path) -> Path:
    return record_path.with_suffix(".files")


def earlier_record(path: Path) -> Record | None:
    try:
        return read_record(path)
    except RequestError:
        return None


def whole_record(path: Path) -> Record | None:
    """The record at `path`, if it is good and has all of its files as they were written."""
    record, index, folder = _good_record(path), _index(path), files_folder(path)
    if not (record and index):
        return None
    digests = {path: index.record} | {folder / name: sha for name, sha in index.files.items()}
    intact = all(file.is_file() and hash_file(file) == sha for file, sha in digests.items())
    return record if intact else None


def refuse_other_core(job: Job, out: Path, rtl_sha256: str) -> None:
    """A core may replace its own records, but not those of another that has the same name."""
    path = job.record_path(out)
    for held in (path, _aside(path)):
        record, index = _good_record(held), _index(held)
        if not (record and index and index.manifest) or record.provenance.rtl_sha256 == rtl_sha256:
            continue
        other = (out.resolve() / index.manifest).resolve()
        if other.exists() and other != job.design.manifest:
            raise RequestError(
                f"{held} is the record of another core named {record.design}: {other}\n"
                f"Give this one a `name` of its own in {job.design.manifest}, or use another "
                "--out. To replace that record, delete it."
            )


def made_alike(one: Provenance, other: Provenance) -> bool:
    """Whether RTL, flow and library are the same, and the tools and probes that both used."""
    parts = {"rtl_sha256", "settings_sha256", "pdk_sha256", "flow_sha256", "layout_sha256"}
    used = (one.tools, other.tools), (one.probes or {}, other.probes or {})
    agree = all(a[name] == b[name] for a, b in used for name in a.keys() & b.keys())
    return agree and one.model_dump(include=parts) == other.model_dump(include=parts)


def swept_clocks(job: Job, out: Path) -> list[float]:
    """Those of the records that a sweep made of the job's design and seed."""
    paths = job.record_path(out).parent.glob(f"{glob.escape(job.design.name)}+*.json")
    records = filter(None, map(earlier_record, sorted(paths)))
    return [
        record.requested_clock_mhz
        for record in records
        if record.sweep and record.requested_clock_mhz and record.seed == job.seed
    ]


def set_aside(job: Job, out: Path) -> Path | None:
    """Takes the job's record out of the current ones. Gives where it is kept, if it is good."""
    path = job.record_path(out)
    with _turn(path), tempfile.TemporaryDirectory(dir=path.parent, prefix=".outgoing") as bin_:
        kept = _aside(path) if _good_record(path) else None
        if path.exists():
            _move(path, kept or Path(bin_, "failed.json"), Path(bin_, "older"))
    return kept


def mark_as_swept(job: Job, out: Path) -> None:
    """For a stored record that stays, and is now a point of the job's sweep."""
    with _turn(job.record_path(out)):
        _mark(job, job.record_path(out))


def _mark(job: Job, path: Path) -> None:
    record, index = _good_record(path), _index(path)
    if job.sweep and record and index and record.sweep != job.sweep:
        record.model_copy(update={"sweep": job.sweep}).write(path)
        index = index.model_copy(update={"record": hash_file(path)})
        write_atomically(files_folder(path) / _INDEX, index.model_dump_json())


def _turn(path: Path) -> FileLock:
    return FileLock(path.with_name(".lock"))


def store(outcome: Outcome, job: Job, out: Path) -> Outcome:
    """Writes the record and its folder, or neither. Points the error at its files."""
    if outcome.record is None:
        return outcome
    path = job.record_path(out)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with _turn(path):
            if outcome.record.status == "ok":
                refuse_other_core(job, out, outcome.record.provenance.rtl_sha256)
            notice = _write(outcome.record, outcome.archive, job, out)
    except RequestError as error:
        return Outcome(None, error)
    except OSError as error:
        error.filename = path
        return Outcome(None, from_os_error(error))
    if outcome.error:
        files = outcome.error.files
        outcome.error.files = {label: files_folder(path) / name for label, name in files.items()}
    return replace(outcome, archive=b"", notice=notice)


def _write(record: Record, archive: bytes, job: Job, out: Path) -> str:
    """Says what became of an earlier good record, unless it was simply outdated."""
    path = job.record_path(out)
    if (whole := whole_record(path)) and _holds_more(whole, record):
        _mark(job, path)
        return "The stored record has these figures and more, so it stays."
    if not record.sweep and (old := earlier_record(path)):
        # A point that is run again by itself stays a point of its sweep.
        stays = made_alike(old.provenance, record.provenance)
        record = record.model_copy(update={"sweep": old.sweep if stays else None})
    incoming = path.with_name(".incoming")
    draft = incoming / "record.json"
    try:
        shutil.rmtree(incoming, ignore_errors=True)
        files_folder(draft).mkdir(parents=True)
        with zipfile.ZipFile(io.BytesIO(archive)) as packed:
            packed.extractall(files_folder(draft))
            names = packed.namelist()
        record.write(draft)
        manifest = job.design.manifest
        index = _Index(
            manifest=os.path.relpath(manifest, out.resolve()) if manifest else None,
            record=hash_file(draft),
            files={name: hash_file(files_folder(draft) / name) for name in names},
        )
        (files_folder(draft) / _INDEX).write_text(index.model_dump_json(), encoding="utf-8")

        if kept := _is_worth_keeping(path, record, index):
            _move(path, _aside(path), incoming / "older")
        elif _aside(path).exists() and not _is_worth_keeping(_aside(path), record, index):
            _move(_aside(path), incoming / "outdated.json", incoming / "older")
        _move(draft, path, incoming / "old")
    finally:
        shutil.rmtree(incoming, ignore_errors=True)
    kept |= record.status == "failed" and _aside(path).exists()
    return f"The last good record is kept as {_aside(path)}." if kept else ""


def _move(source: Path, target: Path, bin_: Path) -> None:
    """A record with its folder. The folder that was at `target` becomes `bin_`."""
    target.parent.mkdir(exist_ok=True)
    if files_folder(target).exists():
        files_folder(target).rename(bin_)
    if files_folder(source).exists():
        files_folder(source).rename(files_folder(target))
    source.replace(target)


def _is_worth_keeping(held: Path, new: Record, index: _Index) -> bool:
    """Whether the record at `held` is good, and `new` is not known to take its place in full."""
    old, old_index = _good_record(held), _index(held)
    if old is None or old.metrics is None:
        return False
    if new.metrics is None or (old.metrics.glitch and not new.metrics.glitch):
        return True
    same_manifest = old_index and old_index.manifest == index.manifest
    same_rtl = old.provenance.rtl_sha256 == new.provenance.rtl_sha256
    return not (same_manifest or same_rtl or (old.built_in and new.built_in))


def _holds_more(old: Record, new: Record) -> bool:
    """From the same inputs, with more probes."""
    then, now = old.provenance, new.provenance
    apart = {"probes", "tools", "tools_sha256", "job_sha256", "steps"}
    return (
        new.status == "ok"
        and old.source == new.source
        and then.model_dump(exclude=apart) == now.model_dump(exclude=apart)
        and then.tools.items() >= now.tools.items()
        and (then.probes or {}).items() > (now.probes or {}).items()
    )


def _aside(path: Path) -> Path:
    return path.parent / LAST_GOOD / path.name


def _good_record(path: Path) -> Record | None:
    record = earlier_record(path)
    return record if record and record.status == "ok" else None


def _index(path: Path) -> _Index | None:
    try:
        return _Index.model_validate_json((files_folder(path) / _INDEX).read_bytes())
    except (OSError, ValueError):
        return None
