"""What a finished step leaves in its folder, and the check that it is still whole."""

import os
from pathlib import Path
from typing import Any

from aebench.files import hash_file, hash_text
from aebench.schema import Value

_RECEIPT = "receipt.json"


class Receipt(Value):
    """Written last, so that a step without one has not finished."""

    files: dict[str, str]
    programs: tuple[str, ...]  # The files that can be run.
    value: Any
    seconds: float
    peak_memory_mb: float
    seal: str = ""  # A hash of the rest, and of the folder's name.

    def _seal(self, folder: Path) -> str:
        return hash_text(folder.name + self.model_dump_json(exclude={"seal"}))

    def is_intact(self, folder: Path) -> bool:
        return (
            self.seal == self._seal(folder)
            and all(os.access(folder / name, os.X_OK) for name in self.programs)
            and all(hash_file(folder / name) == digest for name, digest in self.files.items())
        )

    def write(self, folder: Path) -> None:
        sealed = self.model_copy(update={"seal": self._seal(folder)})
        (folder / _RECEIPT).write_text(sealed.model_dump_json(), encoding="utf-8")


def issue_receipt(folder: Path, value: object, seconds: float, peak_memory_mb: float) -> Receipt:
    files = {str(p.relative_to(folder)): p for p in sorted(folder.rglob("*")) if p.is_file()}
    receipt = Receipt(
        files={name: hash_file(path) for name, path in files.items()},
        programs=tuple(name for name, path in files.items() if os.access(path, os.X_OK)),
        value=value,
        seconds=round(seconds, 2),
        peak_memory_mb=round(peak_memory_mb),
    )
    receipt.write(folder)
    return receipt


def intact_receipt(folder: Path) -> Receipt | None:
    try:
        receipt = Receipt.model_validate_json((folder / _RECEIPT).read_bytes())
        return receipt if receipt.is_intact(folder) else None
    except (OSError, ValueError):
        return None
