"""What the Classic flow asks of the wheels beyond aebench's own launchers.

usage: launch.py WHEELS yosys|openroad WORD...
"""

import runpy
import sys
import types
from functools import partial
from pathlib import Path


def offer_database() -> None:
    """Under `openroad -python`, LibreLane's scripts import `odb` and `utl` as top-level modules."""
    from openroad import odb

    logger = types.ModuleType("utl")
    for function, suffix in {"metric": "", "metric_integer": "_I", "metric_float": "_F"}.items():
        setattr(logger, function, partial(print, f"%OL_METRIC{suffix}"))
    sys.modules.update(odb=odb, utl=logger)


def main(wheels: str, program: str, *words: str) -> None:
    sys.path.insert(0, wheels)
    if program == "yosys":
        sys.argv = [words[words.index("-y") + 1], *words[words.index("--") + 1 :]]
    else:
        offer_database()
        sys.argv = list(words[words.index("-python") + 1 :])
    sys.path.insert(0, str(Path(sys.argv[0]).parent))
    runpy.run_path(sys.argv[0], run_name="__main__")


if __name__ == "__main__":
    main(*sys.argv[1:])
