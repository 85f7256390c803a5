"""Finds or installs GHDL, which only designs in VHDL need.

No wheel or conda-forge package has it, so the pinned one is Debian's, fetched with apt's own
downloader and unpacked into the cache.
"""

import os
import platform
import re
import shutil
import subprocess
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from aebench.errors import RequestError
from aebench.files import hash_file, hash_text
from aebench.toolchain import install, process
from aebench.toolchain.folders import fill_once, is_filled
from aebench.toolchain.launchers import under_pinned_glibc
from aebench.toolchain.pins import pins
from aebench.toolchain.search import first_line, uses_path

# GHDL 2.0, which Debian 12 has, leaves out the defaults of `case` statements and reports success.
OLDEST = 5

_APT_HELPER = Path("/usr/lib/apt/apt-helper")
_ADVICE = (
    f"Put GHDL {OLDEST} or later on PATH (Debian 13: the package ghdl-mcode). Or, on a system with "
    "apt, set AEBENCH_DEBIAN_MIRROR to the address of a Debian mirror and run `aebench setup`."
)


@dataclass(frozen=True)
class Ghdl:
    command: tuple[str, ...]
    version: str


def find_ghdl() -> Ghdl | None:
    """A GHDL that is already there, and is the pinned version unless the tools come from PATH."""
    if not uses_path() and is_filled(_folder()):
        return _pinned()
    found = _on_path()
    wanted = found and (_is_sound(found) if uses_path() else found.version == _pinned().version)
    return found if wanted else None


@cache
def obtain_ghdl() -> Ghdl:
    """The pinned version, installed now if need be; failing that, a sound one from PATH."""
    if ghdl := find_ghdl():
        return ghdl
    try:
        if uses_path():
            raise RequestError("AEBENCH_TOOLS is `path`")
        fill_once(_folder(), _install)
        return _pinned()
    except RequestError as error:
        found = _on_path()
        if found and _is_sound(found):
            return found
        state = f"too old: version {found.version} may write wrong Verilog" if found else "missing"
        raise RequestError(
            f"VHDL needs GHDL, which is {state}.\n"
            f"The pinned one was not installed, since {error.message}.\n{_ADVICE}",
            error.files,
        ) from None


def _is_sound(ghdl: Ghdl) -> bool:
    return int(ghdl.version.partition(".")[0]) >= OLDEST


def _on_path() -> Ghdl | None:
    program = shutil.which("ghdl") or shutil.which("ghdl-mcode")
    found = program and re.match(r"GHDL (\d+\.[\w.-]+)", first_line(program, "--version"))
    return Ghdl((program,), found[1]) if program and found else None


def _folder() -> Path:
    digests = "".join(pin.sha256 for pin in pins().debian.values())
    return install.folder().with_name(f"ghdl-{hash_text(digests)[:12]}")


def _pinned() -> Ghdl:
    root = _folder() / "usr"
    words = ["env", f"GHDL_PREFIX={root / 'lib/ghdl/mcode/vhdl'}"]
    words += [*map(str, under_pinned_glibc(install.folder())), str(root / "bin/ghdl-mcode")]
    return Ghdl(tuple(words), pins().debian["ghdl-mcode"].version.partition("+")[0])


def _install(folder: Path) -> None:
    mirror, log = _mirror(), folder / "install.log"
    for name, pin in pins().debian.items():
        file = folder / f"{name}_{pin.version}_amd64.deb"
        address = f"{mirror.rstrip('/')}/{pin.pool}/{file.name}"
        download: list[str | Path] = [_APT_HELPER, "download-file", address, file]
        if process.run(download, cwd=folder, log=log, env=os.environ, timeout_s=900).status:
            raise RequestError(f"{file.name} could not be downloaded", {"log": log})
        if hash_file(file) != pin.sha256:
            raise RequestError(f"{file.name} does not have its pinned hash")
        unpack: list[str | Path] = ["dpkg-deb", "--extract", file, folder]
        if process.run(unpack, cwd=folder, log=log, env=os.environ, timeout_s=900).status:
            raise RequestError(f"{file.name} could not be unpacked", {"log": log})
        file.unlink()


def _mirror() -> str:
    """The user's choice, or the one from which this machine gets its own release of Debian."""
    if not _APT_HELPER.exists():
        raise RequestError("this system has no apt")
    if chosen := os.environ.get("AEBENCH_DEBIAN_MIRROR"):
        return chosen
    system = platform.freedesktop_os_release()
    query = ["apt-get", "indextargets", "--no-release-info", "--format", "$(REPO_URI)"]
    query += [f"Release: {system.get('VERSION_CODENAME')}", "Component: main"]
    mirrors = subprocess.run(query, capture_output=True, text=True, check=False).stdout.split()
    if system["ID"] != "debian" or not mirrors:
        raise RequestError("apt knows no Debian mirror")
    return min(mirrors, key=lambda mirror: not mirror.rstrip("/").endswith("/debian"))
