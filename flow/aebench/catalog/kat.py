"""Known-answer files in the NIST LWC layout."""

import re
from collections.abc import Iterator
from pathlib import Path

from aebench.catalog.manifest import Interface
from aebench.errors import RequestError
from aebench.files import read_text
from aebench.schema import Value

FIELDS = {"cipher": ("Key", "In", "Out"), "stream": ("Key", "Nonce", "PT", "AD", "CT")}


class Vector(Value):
    count: str
    line: int
    fields: dict[str, bytes]


class KnownAnswers(Value):
    file: str
    vectors: tuple[Vector, ...]


def read_known_answers(path: Path, interface: Interface) -> KnownAnswers:
    wanted = FIELDS[interface]
    vectors = []
    for index, record in enumerate(_records(path, ("Count", *wanted)), 1):
        line = min(number for number, _ in record.values())
        if missing := [name for name in wanted if name not in record]:
            raise RequestError(f"{path}:{line}: this record has no {' and no '.join(missing)}.")
        vectors.append(
            Vector(
                count=record["Count"][1] if "Count" in record else str(index),
                line=line,
                fields={name: _octets(path, name, *record[name]) for name in wanted},
            )
        )
    if not vectors:
        raise RequestError(f"{path} holds no records; each needs {', '.join(wanted)}.")
    return KnownAnswers(file=path.name, vectors=tuple(vectors))


def _records(path: Path, names: tuple[str, ...]) -> Iterator[dict[str, tuple[int, str]]]:
    """Each record's line numbers and values. One begins at `Count`, or else at a repeat."""
    spelling = {name.lower(): name for name in names}
    record: dict[str, tuple[int, str]] = {}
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
        if record and (name == "Count" or (name in record and "Count" not in record)):
            yield record
            record = {}
        if name in record:
            raise RequestError(f"{path}:{number}: this record already has a {name}.")
        record[name] = number, value.strip()
    if record:
        yield record


def _octets(path: Path, name: str, line: int, value: str) -> bytes:
    digits = "".join(value.split()).lower().removeprefix("0x")
    if stray := re.search(r"[^0-9a-f]", digits):
        raise RequestError(f"{path}:{line}: {name} holds {stray[0]!r}, which is not a hex digit.")
    if len(digits) % 2:
        raise RequestError(f"{path}:{line}: {name} has an odd number of hex digits, {len(digits)}.")
    return bytes.fromhex(digits)
