"""Where the package's own files and the user's cache are."""

import os
import re
import stat
from pathlib import Path

from platformdirs import user_cache_path

from aebench.errors import RequestError
from aebench.files import hash_text

PACKAGE = Path(__file__).parent

# A wheel carries these inside the package; a checkout has them at its top.
CONFIGS = PACKAGE / "configs" if (PACKAGE / "configs").is_dir() else PACKAGE.parents[1] / "configs"
PUBLISHED_RECORDS = CONFIGS.parent / "results"


def cache_root() -> Path:
    """The folder for tools, PDKs and step results, by a name that every tool can take."""
    root = Path(os.environ.get("AEBENCH_CACHE") or user_cache_path("aebench")).expanduser()
    try:
        root.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise RequestError(
            f"cannot create the cache folder {root}: {error.strerror}\n"
            "Set AEBENCH_CACHE to a folder that you can write to."
        ) from None
    return plain_path(root)


def plain_path(path: Path) -> Path:
    """`path` if it holds only harmless characters, or else a link to it that does.

    The tools' start-up scripts and LibreLane's settings split paths at spaces. The link's name is
    the same in every run, because installed tools remember it.
    """
    path = path.resolve()
    if re.fullmatch(r"[\w./+-]+", str(path), re.ASCII):
        return path
    links = Path(f"/tmp/aebench-{os.getuid()}")
    links.mkdir(mode=0o700, exist_ok=True)
    status = links.lstat()
    if not stat.S_ISDIR(status.st_mode) or status.st_uid != os.getuid() or status.st_mode & 0o022:
        raise RequestError(f"{links} must be a folder that only you can write to; remove it.")
    link = links / hash_text(str(path))[:16]
    try:
        link.symlink_to(path)
    except FileExistsError:
        if link.resolve() != path:
            raise RequestError(f"{link} should lead to {path}; remove it.") from None
    return link
