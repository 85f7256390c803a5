"""Known answers as values, whichever kind of file they came from."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from pydantic import Field

from aebench.catalog.manifest import Segment
from aebench.errors import RequestError
from aebench.files import read_text
from aebench.schema import Inert, Value

MAX_FILE_BYTES = 64 * 2**20


@dataclass(frozen=True)
class Sizes:
    """An AEAD scheme has no block here, and a bare cipher has no nonce and no tag."""

    key_bytes: int
    nonce_bytes: int = 0
    tag_bytes: int = 0
    block_bytes: int = 0

    def __str__(self) -> str:
        return Sizes.describe([self])

    @staticmethod
    def describe(several: "Sequence[Sizes]") -> str:
        def bits(name: str) -> str:
            *rest, last = sorted({8 * getattr(sizes, f"{name}_bytes") for sizes in several})
            return f"{', '.join(map(str, rest))} or {last}" if rest else str(last)

        if all(sizes.block_bytes for sizes in several):
            return f"a key of {bits('key')} bits and a block of {bits('block')}"
        return f"a key of {bits('key')} bits, a nonce of {bits('nonce')} and a tag of {bits('tag')}"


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
    encryption_segments: tuple[Segment, ...] | None = None  # If that has an order of its own.
    block_bits: int | None = None  # If the file states it.
    notes: Inert[tuple[str, ...]] = ()  # On what the file holds but is not played.
    # Not None while the core's sizes are unknown: the file's vectors of each other size.
    rivals: "tuple[KnownAnswers, ...] | None" = None

    @property
    def sizes(self) -> Sizes:
        """Those of the first valid vector."""
        first = next(vector for vector in self.vectors if vector.authentic)
        size = {name: len(value) for name, value in first.fields.items()}
        if "In" in size:
            return Sizes(size["Key"], block_bytes=(self.block_bits or 0) // 8 or size["In"])
        return Sizes(size["Key"], size["Nonce"], size["CT"] - size["PT"])


def stated_block_bits(path: Path) -> int | None:
    """The generator of pdi.txt writes its settings into comments."""
    found = re.search(r"(?mi)^\s*#+\s*block_size\s*[-=:]\s*(\d{1,9})\s*$", read_text(path))
    return int(found[1]) if found else None


def read_vector_text(path: Path) -> str:
    if path.is_file() and path.stat().st_size > MAX_FILE_BYTES:
        raise RequestError(f"{path} is larger than the limit of {MAX_FILE_BYTES // 2**20} MiB.")
    return read_text(path)


def contents(text: str) -> Iterator[tuple[int, str]]:
    """The number and text of each line that holds more than a comment."""
    for number, line in enumerate(text.split("\n"), 1):
        if content := re.split(r"#|//", line)[0].strip(" \t\xa0\ufeff\u200b\x0c\x1a"):
            yield number, content


def assignments(path: Path, names: tuple[str, ...]) -> Iterator[tuple[int, str, str]]:
    """The number, name and value of each line `NAME = VALUE`."""
    spelling = {name.lower(): name for name in names}
    for number, content in contents(read_vector_text(path)):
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
