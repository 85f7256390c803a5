"""Lints every built-in design with `verilator -Wall`, and the flow's C++ with the compiler."""

import subprocess
import sys
from pathlib import Path

from aebench.catalog.design import BUILT_IN, built_in, load_design
from aebench.catalog.lookup import locate
from aebench.catalog.manifest import read_manifest
from aebench.catalog.parts import packaged_files, used_parts
from aebench.engine.parallel import side_by_side
from aebench.locations import PACKAGE
from aebench.rtl.firmware import MACRO
from aebench.toolchain.compiler import STRICT_WARNINGS
from aebench.toolchain.tools import toolchain

PROGRAMS = (
    "targets/asic/optimiser/cpp/main.cpp",
    "targets/asic/router/cpp/main.cpp",
    "simulation/cpp/host.cpp",
)
WAIVERS = Path(__file__).with_name("packaged.vlt")
CPP_FLAGS = ("-std=c++20", *STRICT_WARNINGS)


def verilator_command(name: str) -> list[str | Path]:
    rtl = load_design(name).rtl
    command: list[str | Path] = ["verilator", "--lint-only", "--quiet", "-Wall"]
    command += ["--relative-includes"]
    command += [f"-G{parameter}={value}" for parameter, value in rtl.literals().items()]
    command += [f"-D{macro}={text}" for macro, text in rtl.defines.items()]
    command += [f"-D{MACRO}=64'h0", WAIVERS] if rtl.firmware else []
    path, variant = locate(name)
    parts = used_parts(read_manifest(path, variant), path)
    outside = {n: f for _, own, part in parts for n, f in packaged_files(part, own).items()}
    files = (outside.get(source.name, source.name) for source in rtl.sources)
    return [*command, "--top-module", rtl.top, *files]


def main() -> int:
    environment = toolchain(print).environment
    commands = {name: verilator_command(name) for name in built_in()}
    commands |= {name: ["c++", *CPP_FLAGS, "-fsyntax-only", PACKAGE / name] for name in PROGRAMS}

    def is_clean(name: str) -> bool:
        result = subprocess.run(
            commands[name],
            cwd=BUILT_IN,
            env=environment,
            capture_output=True,
            text=True,
            check=False,
        )
        if result.returncode:
            print(f"{name}:\n{result.stdout}{result.stderr}")
        return result.returncode == 0

    clean = side_by_side(is_clean, commands)
    print(f"{sum(clean)} of {len(clean)} designs and programs are clean")
    return int(not all(clean))


if __name__ == "__main__":
    sys.exit(main())
