"""Copies a folder's records, and their layout pictures, into results/: all of them or none."""

import re
import sys
from pathlib import Path

from aebench.campaign.store import files_folder
from aebench.catalog.design import built_in
from aebench.errors import RequestError
from aebench.locations import PUBLISHED_RECORDS
from aebench.record import GENERIC_TECH, Checks, Record, record_path
from aebench.staleness import published_reasons
from aebench_analysis.pictures import small_png
from aebench_analysis.reading import Found, read_folder


def _unsound_netlist(checks: Checks) -> str | None:
    """An ASIC's."""
    if checks.activity != "delays":
        return "has no power with glitches"
    if checks.equivalence != "proved":
        return "was not proved equivalent to its RTL"
    counts = {"slew": checks.slew_violations, "capacitance": checks.capacitance_violations}
    for limit, count in counts.items():
        if count != 0:
            return f"has no {limit} check" if count is None else f"has {limit} violations ({count})"
    return None


def _uncredited(record: Record) -> str | None:
    """Anyone must be able to find an outside core's authors, and the RTL that was measured."""
    source = record.source
    if record.built_in is not False or not source:
        return "is not a built-in design, and names no source"
    if record.design.partition("@")[0] in built_in():
        return "is an outside core with a built-in design's name"
    if not (source.authors and re.match(r"(https?|git)://", source.address or "")):
        return "has a source without authors, or without a public address"
    if not (source.commit and source.checked):
        return "was not compared with its source's commit"
    return None


def objection(record: Record) -> str | None:
    outside = record.built_in is False or record.design not in built_in()
    if outside and (fault := _uncredited(record)):
        return fault
    if record.tech == GENERIC_TECH:
        return "was made with the generic library"
    if record.checks is None:
        return "has failed"
    if not record.algorithm:
        return "does not state its key, nonce and tag sizes"
    if record.checks.lvs == "not run":
        return "has no LVS result"
    fpga = record.cost and record.cost.unit == "LUTs"
    if not fpga and (fault := _unsound_netlist(record.checks)):
        return fault
    if record.provenance.tools_from != "pinned":
        return "was not made with the pinned tools"
    if reasons := published_reasons(record):
        return f"is stale ({', '.join(reasons)})"
    return None


def publish(folder: Path, results: Path) -> int:
    found = read_folder(folder) if folder.is_dir() else Found({})
    for notice in found.notices:
        print(notice, file=sys.stderr)
    records = found.records
    if not records:
        raise RequestError(f"{folder} holds no records; run `make nightly`, or set OUT.")
    faults = [f"{path} {text}" for path, record in records.items() if (text := objection(record))]
    if faults:
        raise RequestError("\n".join([*faults, "Nothing is published."]))
    for path, record in records.items():
        identity = record.design, record.requested_clock_mhz, record.seed
        target = record_path(results, record.tech, record.stage, *identity)
        record.write(target)
        pictures = files_folder(path) / "layout.png", path.with_suffix(".png")
        if picture := next(filter(Path.exists, pictures), None):
            target.with_suffix(".png").write_bytes(small_png(picture))
        elif target.with_suffix(".png").exists():
            target.with_suffix(".png").unlink()
            print(f"{path} has no picture, so that of the old layout is removed.", file=sys.stderr)
    return len(records)


if __name__ == "__main__":
    try:
        print(f"Published {publish(Path(sys.argv[1]), PUBLISHED_RECORDS)} records")
    except RequestError as error:
        print(error, file=sys.stderr)
        sys.exit(error.exit_status)
