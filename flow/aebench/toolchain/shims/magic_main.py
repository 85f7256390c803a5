"""Starts Magic 8.3.486 with a stand-in for the `units` command, which LibreLane's scripts call.

The full PDK's start-up file has none, so each run gets a start-up file that reads both.
"""

import os
import sys
from pathlib import Path


def main(magic: str, *words: str) -> None:
    arguments = list(words)
    if "-rcfile" in arguments:
        position = arguments.index("-rcfile") + 1
        os.environ["AEBENCH_PDK_MAGICRC"] = arguments[position]
        arguments[position] = str(Path(__file__).with_name("magicrc.tcl"))
    os.execv(magic, [magic, *arguments])


if __name__ == "__main__":
    main(*sys.argv[1:])
