"""Tools that no wheel or conda-forge package has: Debian's own, unpacked into the cache.

That needs no root. Each is installed apart from the other tools, when a job first needs it.
"""

import io
import os
import platform
import subprocess
import tarfile
import urllib.request
from abc import ABC, abstractmethod
from dataclasses import dataclass
from http.client import HTTPException
from pathlib import Path
from typing import ClassVar

from aebench.errors import RequestError
from aebench.files import hash_file, hash_text
from aebench.toolchain import install, process
from aebench.toolchain.folders import fill_once, is_filled
from aebench.toolchain.pins import pins
from aebench.toolchain.search import uses_path

_APT_HELPER = Path("/usr/lib/apt/apt-helper")
_TIMEOUT_S = 900


@dataclass(frozen=True)
class Program:
    command: tuple[str, ...]
    version: str


class DebianTool(ABC):
    name: ClassVar[str]
    packages: ClassVar[tuple[str, ...]]  # In configs/toolchain.toml.
    need: ClassVar[str]  # Who needs it, as a clause that ends in its name.
    advice: ClassVar[str]  # How to get it on PATH.

    @abstractmethod
    def pinned(self, root: Path) -> Program:
        """As it starts once its packages are unpacked in `root`."""

    @abstractmethod
    def on_path(self) -> Program | None: ...

    def objection(self, program: Program) -> str | None:
        """Why a version from PATH will not do."""
        return None

    def find(self) -> Program | None:
        """One that is already there, and is the pinned version unless the tools come from PATH."""
        pinned = self.pinned(self._folder())
        if not uses_path() and is_filled(self._folder()):
            return pinned
        found = self.on_path()
        if found is None or self.objection(found):
            return None
        return found if uses_path() or found.version == pinned.version else None

    def obtain(self) -> Program:
        """The pinned version, installed now if need be; failing that, a sound one from PATH."""
        if found := self.find():
            return found
        try:
            if uses_path():
                raise RequestError("AEBENCH_TOOLS is `path`")
            return self.pinned(fill_once(self._folder(), self._install))
        except RequestError as error:
            found = self.on_path()
            if found and not self.objection(found):
                return found
            mirror = " Or set AEBENCH_DEBIAN_MIRROR to the address of a Debian mirror."
            raise RequestError(
                f"{self.need}, which is {self.objection(found) if found else 'missing'}.\n"
                f"The pinned one was not installed, since {error.message}.\n"
                f"{self.advice}{'' if uses_path() else mirror}",
                error.files,
            ) from None

    def _folder(self) -> Path:
        digests = "".join(pins().debian[package].sha256 for package in self.packages)
        return install.folder().with_name(f"{self.name}-{hash_text(digests)[:12]}")

    def _install(self, folder: Path) -> None:
        mirror = os.environ.get("AEBENCH_DEBIAN_MIRROR") or _system_mirror()
        for package in self.packages:
            pin = pins().debian[package]
            file = folder / f"{package}_{pin.version}_amd64.deb"
            _download(f"{mirror.rstrip('/')}/{pin.pool}/{file.name}", file)
            if hash_file(file) != pin.sha256:
                raise RequestError(f"{file.name} does not have its pinned hash")
            _unpack(file, folder)
            file.unlink()


def _system_mirror() -> str:
    """The one from which this machine gets its own release of Debian."""
    if not _APT_HELPER.exists():
        raise RequestError("this system has no apt to name a Debian mirror")
    system = platform.freedesktop_os_release()
    query = ["/usr/bin/apt-get", "indextargets", "--no-release-info", "--format", "$(REPO_URI)"]
    query += [f"Release: {system.get('VERSION_CODENAME')}", "Component: main"]
    mirrors = subprocess.run(query, capture_output=True, text=True, check=False).stdout.split()
    if system["ID"] != "debian" or not mirrors:
        raise RequestError("apt knows no Debian mirror")
    return min(mirrors, key=lambda mirror: not mirror.rstrip("/").endswith("/debian"))


def _download(address: str, file: Path) -> None:
    """Through apt where there is one, since only apt knows its proxies and kinds of address."""
    if _APT_HELPER.exists():
        command: list[str | Path] = [_APT_HELPER, "download-file", address, file]
        log = file.with_name("install.log")
        if process.run(
            command, cwd=file.parent, log=log, env=os.environ, timeout_s=_TIMEOUT_S
        ).status:
            raise RequestError(f"{file.name} could not be downloaded", {"log": log})
        return
    try:
        with urllib.request.urlopen(address, timeout=_TIMEOUT_S) as reply:
            file.write_bytes(reply.read())
    except (OSError, ValueError, HTTPException) as error:
        raise RequestError(f"{file.name} could not be downloaded ({error})") from None


def _unpack(package: Path, folder: Path) -> None:
    """A package is an `ar` archive, whose third member is a tar archive of its files."""
    with package.open("rb") as stream:
        stream.seek(len(b"!<arch>\n"))
        for _ in range(3):
            size = int(stream.read(60)[48:58])
            member = stream.read(size + size % 2)[:size]
    with tarfile.open(fileobj=io.BytesIO(member)) as files:
        files.extraction_filter = lambda entry, _: entry  # Its hash vouches for it.
        files.extractall(folder)
