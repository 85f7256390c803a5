"""`make perf [ROWS=...]`: measures each row, both sides in one run, and prints it by its target."""

import argparse
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from aebench.errors import AebenchError
from perf.activity import activity
from perf.campaigns import forecast, large_route, survey_tap, survey_time, workers
from perf.classic import against_classic
from perf.figure import Figure
from perf.spice import against_spice

OUT = Path("runs/perf")
ROUTED = ["spongewrap-keccak200", "present-80", "eax-mcrypton96"]
ROWS: dict[str, Callable[[list[str]], Iterator[Figure]]] = {
    "tap": lambda designs: survey_tap(OUT),
    "stock": lambda designs: against_classic(designs, OUT),
    "activity": lambda designs: activity("gcm-aes128"),
    "spice": lambda designs: against_spice(OUT),
    "forecast": lambda designs: forecast(designs, OUT),
    "survey": lambda designs: survey_time(OUT),
    "large": lambda designs: large_route("gcm-aes128", OUT),
    "workers": lambda designs: workers(OUT),
}


def main() -> None:
    parser = argparse.ArgumentParser("perf", description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"of {', '.join(ROWS)}")
    parser.add_argument("--design", action="append", help="for the rows stock and forecast")
    options = parser.parse_args()
    if unknown := set(options.rows) - ROWS.keys():
        parser.error(f"there is no row {min(unknown)}; choose from {', '.join(ROWS)}")
    for row in options.rows or ROWS:
        for figure in ROWS[row](options.design or ROUTED):
            print(figure, flush=True)


if __name__ == "__main__":
    try:
        main()
    except AebenchError as error:
        sys.exit("\n".join([error.message, *map(str, error.files.values())]))
