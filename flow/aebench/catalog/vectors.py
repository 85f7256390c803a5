"""Known answers as values, whichever kind of file they came from."""

import re
from collections.abc import Iterator
from pathlib import Path

from pydantic import Field

from aebench.catalog.manifest import Segment
from aebench.errors import RequestError
from aebench.files import read_text
from aebench.schema import Inert, Value

MAX_FILE_BYTES = 64 * 2**20


class Vector(Value):
    count: Inert[str]
    line: Inert[int]
    fields: dict[str, bytes]
    authentic: bool = True  # If not, its decryption must fail, and it has no plaintext.
    # The lengths of the LWC API's segments, where a file sends the AD or the text in several.
    cuts: dict[Segment, tuple[int, ...]] = Field(default_factory=dict)


class KnownAnswers(Value):
    file: Inert[str]
    vectors: tuple[Vector, ...]
    segments: tuple[Segment, ...] | None = None  # Their order, if the file shows it.
    encryption_segments: tuple[Segment, ...] | None = None
    block_bits: int | None = None  # If the file states it.
    notes: Inert[tuple[str, ...]] = ()  # On what the file holds but is not played.


def stated_block_bits(path: Path) -> int | None:
    """The generator of pdi.txt writes its settings into comments."""
    found = re.search(r"(?mi)^\s*#+\s*block_size\s*[-=:]\s*(\d{1,9})\s*$", read_text(path))
    return int(found[1]) if found else None


def assignments(path: Path, names: tuple[str, ...]) -> Iterator[tuple[int, str, str]]:
    """The number, name and value of each line `NAME = VALUE`; comments are left out."""
    if path.is_file() and path.stat().st_size > MAX_FILE_BYTES:
        raise RequestError(f"{path} is larger than the limit of {MAX_FILE_BYTES // 2**20} MiB.")
    spelling = {name.lower(): name for name in names}
    for number, line in enumerate(read_text(path).split("\n"), 1):
        content = re.split(r"#|//", line)[0].strip(" \t\xa0\ufeff\u200b\x0c\x1a")
        if not content:
            continue
        key, equals, value = content.partition("=")
        name = spelling.get(key.strip().lower())
        if not equals or name is None:
            raise RequestError(
                f"{path}:{number}: expected `NAME = VALUE` with one of {', '.join(names)}; "
                f"found {content[:40]!r}."
            )
        yield number, name, value.strip()


def octets(path: Path, name: str, line: int, value: str) -> bytes:
    digits = "".join(value.split()).lower().removeprefix("0x")
    if stray := re.search(r"[^0-9a-f]", digits):
        raise RequestError(f"{path}:{line}: {name} holds {stray[0]!r}, which is not a hex digit.")
    if len(digits) % 2:
        raise RequestError(f"{path}:{line}: {name} has an odd number of hex digits, {len(digits)}.")
    return bytes.fromhex(digits)
