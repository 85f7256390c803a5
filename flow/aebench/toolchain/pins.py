"""The exact packages of the toolchain: configs/toolchain.toml."""

from functools import cache

from aebench.locations import CONFIGS
from aebench.schema import Value, load


class Package(Value):
    version: str
    sha256: str


class CondaPackage(Package):
    build: str
    subdir: str
    format: str = "conda"


class DebianPackage(Package):
    pool: str  # Its folder on a mirror.


class Pins(Value):
    wheels: dict[str, Package]
    tools: dict[str, CondaPackage]
    glibc: dict[str, CondaPackage]
    debian: dict[str, DebianPackage]  # Installed apart, and only when needed.
    on_demand: dict[str, dict[str, Package]]  # Likewise: the wheels of each tool.


@cache
def pins() -> Pins:
    return load(Pins, CONFIGS / "toolchain.toml")
