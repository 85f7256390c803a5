"""The `yosys` program, made from the pyosys wheel: `-V`, `-s FILE` and `-y FILE -- WORDS`."""

import runpy
import sys
from pathlib import Path


def main(wheels: str, *words: str) -> None:
    sys.path.insert(0, wheels)
    from pyosys import libyosys

    if "-V" in words:
        print(libyosys.Globals.yosys_version_str)
    elif "-y" in words:
        script = words[words.index("-y") + 1]
        sys.argv = [script, *words[words.index("--") + 1 :]]
        sys.path.insert(0, str(Path(script).parent))
        runpy.run_path(script, run_name="__main__")
    else:
        libyosys.run_pass(f"script {words[words.index('-s') + 1]}")


if __name__ == "__main__":
    main(*sys.argv[1:])
