"""The `yosys` program, made from the pyosys wheel: `-V` and `-s FILE`."""

import sys


def main(wheels: str, *words: str) -> None:
    sys.path.insert(0, wheels)
    from pyosys import libyosys

    if "-V" in words:
        print(libyosys.Globals.yosys_version_str)
    else:
        libyosys.run_pass(f"script {words[words.index('-s') + 1]}")


if __name__ == "__main__":
    main(*sys.argv[1:])
