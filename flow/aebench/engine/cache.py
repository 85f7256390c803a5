"""What the cache folder holds, and who may free it."""

import fcntl
import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from aebench.errors import RequestError
from aebench.locations import cache_root

_LOCK = "in-use.lock"


@dataclass(frozen=True)
class Part:
    """Only entries with our own kind of name count: AEBENCH_CACHE may hold other files too."""

    title: str
    folder: str
    pattern: str
    is_download: bool

    def entries(self) -> list[Path]:
        found = sorted((cache_root() / self.folder).glob("*"))
        return [path for path in found if re.fullmatch(rf"(?:{self.pattern})(\.lock)?", path.name)]


PARTS = (
    Part("steps", "steps", "[0-9a-f]{24}", is_download=False),
    Part("container", "container-steps", "[0-9a-f]{24}", is_download=False),
    Part("leftovers", "", r"aebench-scratch-\w{8}", is_download=False),
    Part("tools", "tools", r"(\w+-)?[0-9a-f]{12}", is_download=True),
    Part("extra tools", "on-demand", "[0-9a-f]{12}", is_download=True),
    Part("container's tools", "container-tools", "[0-9a-f]{12}", is_download=True),
    Part("PDKs", "pdk", r"\w+-[0-9a-f]{12}", is_download=True),
)


@contextmanager
def in_use() -> Iterator[Path]:
    """The cache's folder, which nobody frees during this block."""
    with (cache_root() / _LOCK).open("a+") as lock:
        fcntl.flock(lock, fcntl.LOCK_SH)
        yield cache_root()


@contextmanager
def unused() -> Iterator[None]:
    """No run uses the cache during this block."""
    with (cache_root() / _LOCK).open("a+") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise RequestError("another run is using the cache; try again after it.") from None
        yield


@contextmanager
def scratch_folder() -> Iterator[Path]:
    with in_use() as root, tempfile.TemporaryDirectory(dir=root, prefix="aebench-scratch-") as path:
        yield Path(path)


def size_bytes(entries: list[Path]) -> int:
    """The space on disk, with each file counted once and no link followed."""
    below = (
        Path(folder, name)
        for entry in entries
        if not entry.is_symlink()
        for folder, _, names in os.walk(entry)
        for name in names
    )
    blocks = {}
    for path in (*entries, *below):
        with suppress(FileNotFoundError):  # A run may be at work.
            status = path.lstat()
            blocks[status.st_ino] = status.st_blocks
    return 512 * sum(blocks.values())
