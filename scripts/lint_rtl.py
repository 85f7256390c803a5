"""Lints every built-in design and variant with `verilator -Wall`."""

import subprocess
import sys

from aebench.catalog.design import BUILT_IN, built_in, load_design
from aebench.steps import side_by_side
from aebench.toolchain.tools import toolchain


def main() -> int:
    environment = toolchain(print).environment

    def lint(name: str) -> bool:
        rtl = load_design(name).rtl
        command = ["verilator", "--lint-only", "--quiet", "-Wall", "--top-module", rtl.top]
        command += [f"-G{parameter}={value}" for parameter, value in rtl.parameters.items()]
        command += [source.name for source in rtl.sources]
        result = subprocess.run(
            command, cwd=BUILT_IN, env=environment, capture_output=True, text=True, check=False
        )
        if result.returncode:
            print(f"{name}:\n{result.stdout}{result.stderr}")
        return result.returncode == 0

    clean = side_by_side(lint, built_in())
    print(f"Verilator -Wall: {sum(clean)} of {len(clean)} designs are clean")
    return int(not all(clean))


if __name__ == "__main__":
    sys.exit(main())
