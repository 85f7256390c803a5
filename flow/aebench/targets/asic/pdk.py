"""Finds a technology's files under PDK_ROOT, or downloads them with ciel."""

import os
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from aebench.engine.steps import File
from aebench.errors import RequestError
from aebench.files import hash_text, hash_tree
from aebench.locations import CONFIGS, PACKAGE, cache_root, plain_path
from aebench.targets.asic.technology import AsicTechnology, Download
from aebench.targets.base import DownloadError
from aebench.toolchain import process
from aebench.toolchain.folders import fill_once, is_filled

_CIEL_FETCH = PACKAGE / "toolchain" / "ciel_fetch.py"
_SHIPPED = CONFIGS / "technologies"


@dataclass(frozen=True)
class Pdk:
    technology: AsicTechnology
    root: Path

    @property
    def folder(self) -> Path:
        return self.root / self.technology.folder

    @cached_property
    def lefs(self) -> tuple[File, ...]:
        return tuple(File.at(self.folder / name) for name in self.technology.lefs)

    @cached_property
    def liberty(self) -> dict[str, File]:
        """By corner."""
        corners = self.technology.liberty.model_dump(exclude_none=True)
        return {corner: File.at(self.folder / name) for corner, name in corners.items()}

    def digest(self, layout: bool) -> str:
        """A hash of the bytes that synthesis reads, or of those that a layout can read too."""
        return self._layout_digest if layout else self._digest

    @cached_property
    def _digest(self) -> str:
        return hash_text(" ".join(file.digest for file in (*self.lefs, self.liberty["typical"])))

    @cached_property
    def _layout_digest(self) -> str:
        trees = map(hash_tree, self.layout_folders)
        files = (file.digest for file in (*self.lefs, *self.liberty.values()))
        return hash_text(" ".join([*trees, *files]))

    @property
    def layout_folders(self) -> list[Path]:
        """Those in which LibreLane finds the cells' other views, and its tools' settings."""
        assert self.technology.layout
        cells = f"libs.ref/{self.technology.layout.library}"
        parts = [f"{cells}/{view}" for view in ("gds", "spice", "lef", "techlef")]
        parts += [f"libs.tech/{tool}" for tool in ("openlane", "librelane", "magic", "netgen")]
        return [self.folder / part for part in (*parts, "libs.tech/klayout/tech")]


def find_pdk(technology: AsicTechnology) -> Pdk | None:
    """The PDK, if it comes with aebench, PDK_ROOT is set or it has been downloaded."""
    if technology.shipped:
        if missing := _first_missing(technology, _SHIPPED):
            raise RequestError(f"{technology.name} is `shipped`, but aebench has no {missing}.")
        return Pdk(technology, plain_path(_SHIPPED))
    if root := os.environ.get("PDK_ROOT"):
        folder = Path(root).expanduser()
        if missing := _first_missing(technology, folder):
            instead = ", or unset it to have the PDK downloaded" if technology.download else ""
            raise RequestError(
                f"PDK_ROOT is {root}, but {technology.name} needs {missing} there.\n"
                f"Set it to the folder that holds {technology.folder}{instead}. "
                f"{technology.how_to_get}".rstrip()
            )
        return Pdk(technology, plain_path(folder))
    if technology.download and is_filled(folder := _download_folder(technology.download)):
        return Pdk(technology, folder)
    return None


def obtain_pdk(technology: AsicTechnology, announce: Callable[[str], None]) -> Pdk:
    if pdk := find_pdk(technology):
        return pdk
    if technology.download is None:
        raise RequestError(
            f"{technology.name} is not downloaded for you.\n"
            f"Set PDK_ROOT to the folder that holds {technology.folder}. {technology.how_to_get}"
        )
    announce(f"Downloading {technology.folder} (once)")
    download = technology.download
    root = fill_once(
        _download_folder(download), lambda folder: _fetch(technology, download, folder)
    )
    return Pdk(technology, root)


def _download_folder(download: Download) -> Path:
    return cache_root() / "pdk" / f"{download.library}-{download.version[:12]}"


def _fetch(technology: AsicTechnology, download: Download, folder: Path) -> None:
    log = folder / "ciel.log"
    command = [sys.executable, "-P", str(_CIEL_FETCH), str(folder)]
    command += [download.family, download.version, download.library, *download.other_libraries]
    failed = process.run(command, cwd=folder, log=log, env=os.environ, timeout_s=4 * 3600).status
    if failed or (missing := _first_missing(technology, folder)):
        lines = log.read_text(errors="replace").strip().splitlines() or ["ciel was stopped"]
        cause = lines[-1] if failed else f"it lacks {missing}"
        raise DownloadError(
            f"PDK_ROOT is not set, and downloading {technology.folder} failed: {cause}\n"
            "Connect to the internet and try again, or set PDK_ROOT to a folder that holds "
            f"{technology.folder}.",
            {"log": log},
        )


def _first_missing(technology: AsicTechnology, root: Path) -> str | None:
    names = [*technology.liberty.model_dump(exclude_none=True).values(), *technology.lefs]
    paths = (f"{technology.folder}/{name}" for name in names)
    return next((path for path in paths if not (root / path).is_file()), None)
