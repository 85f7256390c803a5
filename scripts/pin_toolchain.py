"""Solves the toolchain's conda-forge part afresh, and rewrites it in configs/toolchain.toml."""

import asyncio
from pathlib import Path

from rattler import BuildString, GenericVirtualPackage, PackageName, Version, solve

PINS = Path(__file__).parents[1] / "configs" / "toolchain.toml"
MARKER = "# Written by scripts/pin_toolchain.py from here on.\n"

# click, rich and pyyaml are what LibreLane's scripts import inside OpenROAD and Yosys.
TOOLS = ["verilator=5.052", "magic=8.3.486", "iverilog=13"]
TOOLS += ["python=3.12", "pip", "click", "rich", "pyyaml"]
GLIBC = ["sysroot_linux-64=2.39"]


def table(name: str, specs: list[str], glibc: str) -> str:
    host = [
        GenericVirtualPackage(PackageName(package), Version(version), BuildString("0"))
        for package, version in {"__glibc": glibc, "__linux": "4.18", "__unix": "0"}.items()
    ]
    records = asyncio.run(
        solve(["conda-forge"], specs, platforms=["linux-64", "noarch"], virtual_packages=host)
    )
    lines = [f"\n[{name}]"]
    for record in sorted(records, key=lambda record: record.file_name):
        assert record.sha256
        fields = {"version": record.version, "build": record.build, "subdir": record.subdir}
        if record.file_name.endswith(".tar.bz2"):
            fields["format"] = "tar.bz2"
        fields["sha256"] = record.sha256.hex()
        values = ", ".join(f'{key} = "{value}"' for key, value in fields.items())
        lines.append(f"{record.name.normalized} = {{ {values} }}")
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    head = PINS.read_text().partition(MARKER)[0]
    PINS.write_text(head + MARKER + table("tools", TOOLS, "2.28") + table("glibc", GLIBC, "2.39"))
