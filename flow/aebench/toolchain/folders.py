"""Folders that are filled once, safely beside other runs and after interrupted ones."""

import shutil
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock

_COMPLETE = ".complete"


def is_filled(folder: Path) -> bool:
    return (folder / _COMPLETE).exists()


def remove(folder: Path) -> None:
    """The mark goes first, so that half a folder cannot pass for a whole one."""
    (folder / _COMPLETE).unlink(missing_ok=True)
    shutil.rmtree(folder)


def fill_once(folder: Path, fill: Callable[[Path], None]) -> Path:
    """Calls `fill` on the empty `folder`, unless an earlier call came to its end.

    The folder is filled in place, because installed programs record their own location.
    """
    if is_filled(folder):
        return folder
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if not is_filled(folder):
            if folder.exists():
                shutil.rmtree(folder)
            folder.mkdir()
            fill(folder)
            (folder / _COMPLETE).touch()
    return folder
