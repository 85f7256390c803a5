"""Copies a folder's records, and their layout pictures, into results/: all of them or none."""

import sys
from pathlib import Path

from aebench.campaign.store import files_folder
from aebench.catalog.design import built_in
from aebench.errors import RequestError
from aebench.locations import PUBLISHED_RECORDS
from aebench.record import GENERIC_TECH, Checks, Record, record_path
from aebench.staleness import stale_reasons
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


def objection(record: Record) -> str | None:
    if record.built_in is False or record.design not in built_in():
        return "is not a built-in design"
    if record.tech == GENERIC_TECH:
        return "was made with the generic library"
    if record.checks is None:
        return "has failed"
    if record.checks.lvs == "not run":
        return "has no LVS result"
    fpga = record.cost and record.cost.unit == "LUTs"
    if not fpga and (fault := _unsound_netlist(record.checks)):
        return fault
    if record.provenance.tools_from != "pinned":
        return "was not made with the pinned tools"
    if reasons := stale_reasons(record):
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
        if (picture := files_folder(path) / "layout.png").exists():
            target.with_suffix(".png").write_bytes(small_png(picture))
    return len(records)


if __name__ == "__main__":
    try:
        print(f"Published {publish(Path(sys.argv[1]), PUBLISHED_RECORDS)} records")
    except RequestError as error:
        print(error, file=sys.stderr)
        sys.exit(error.exit_status)
