"""`make perf [ROWS=...]`: measures each row, both sides in one run, and prints it by its target."""

import argparse
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from aebench.errors import AebenchError
from aebench.locations import PUBLISHED_RECORDS
from perf.activity import activity
from perf.campaigns import cold_routes, filled, forecast, survey_tap, survey_time, workers
from perf.classic import against_classic
from perf.figure import Figure
from perf.luts import lut_noise
from perf.modules import module_shares
from perf.release import against_release
from perf.repair import against_repair_timing
from perf.spice import against_spice

OUT = Path("runs/perf")
SMALL = ["spongewrap-keccak200", "present-80", "eax-mcrypton96"]
JUDGED = ["eax-present80", "ccm-clefia128", "cloc-aes128"]  # The flow is not tuned on these.
PUBLISHED = sorted(
    path.stem for path in PUBLISHED_RECORDS.glob("sky130hd/route/*.json") if "+" not in path.stem
)
# Each takes the designs of `--design`, if there are any.
ROWS: dict[str, Callable[[list[str]], Iterator[Figure]]] = {
    "tap": lambda designs: survey_tap(OUT),
    "stock": lambda designs: against_classic(designs or SMALL, OUT),
    "repair": lambda designs: against_repair_timing(designs or SMALL),
    "release": lambda designs: against_release(designs or JUDGED, OUT),
    "activity": lambda designs: activity("gcm-aes128"),
    "spice": lambda designs: against_spice(OUT),
    "modules": lambda designs: module_shares(),
    "luts": lambda designs: lut_noise(designs or ["ascon-aead128", "scream10", "gcm-aes128"]),
    "forecast": lambda designs: forecast(designs or PUBLISHED, OUT),
    "utilisation": lambda designs: filled(designs or PUBLISHED, OUT),
    "survey": lambda designs: survey_time(OUT),
    "large": lambda designs: cold_routes(designs or PUBLISHED, OUT),
    "workers": lambda designs: workers(OUT),
}


def main() -> None:
    parser = argparse.ArgumentParser("perf", description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"of {', '.join(ROWS)}")
    parser.add_argument(
        "--design", action="append", default=[], help="for the rows that route or map"
    )
    options = parser.parse_args()
    if unknown := set(options.rows) - ROWS.keys():
        parser.error(f"there is no row {min(unknown)}; choose from {', '.join(ROWS)}")
    for row in options.rows or ROWS:
        for figure in ROWS[row](options.design):
            print(figure, flush=True)


if __name__ == "__main__":
    try:
        main()
    except AebenchError as error:
        sys.exit("\n".join([error.message, *map(str, error.files.values())]))
