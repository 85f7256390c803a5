"""Reading, hashing and writing files."""

import hashlib
import os
import re
import tempfile
import tomllib
from pathlib import Path
from typing import Any

import webencodings

from aebench.errors import RequestError


def read_text(path: Path) -> str:
    """A user's text file, whichever editor saved it, with plain line ends."""
    try:
        raw = path.read_bytes()
    except OSError as error:
        raise RequestError(f"cannot read {path}: {error.strerror}") from None
    text: str = webencodings.decode(raw, "utf-8")[0]
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        # With escapes, because the cause is often invisible: a no-break space, or a curly quote.
        found = re.search(r"at line (\d+)", str(error))
        line = ascii(text.split("\n")[int(found[1]) - 1][:100]) if found else ""
        raise RequestError(f"{path} is not valid TOML: {error}\n{line}".rstrip()) from None


def write_atomically(path: Path, text: str) -> None:
    """Readers see the old file or the new one, never a part."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".") as aside:
        draft = Path(aside, "draft")
        with draft.open("w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)


def check_writable(folder: Path) -> None:
    """Finds out before hours of work that the results would have nowhere to go."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise RequestError(f"cannot write to {folder}: {error.strerror}") from None


def hash_text(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def hash_file(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def hash_tree(root: Path, pattern: str = "*", without: Path | None = None) -> str:
    """A hash of the names and contents below a folder, or of one file, wherever it lies."""
    if root.is_file():
        return hash_file(root)
    found = (p for p in sorted(root.rglob(pattern)) if p.is_file() and "__pycache__" not in p.parts)
    kept = (p for p in found if without not in p.parents)
    return hash_text("".join(f"{p.relative_to(root)} {hash_file(p)}\n" for p in kept))
