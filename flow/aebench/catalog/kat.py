"""Known-answer files: tells their format by their contents, and reads the NIST LWC layout."""

import os
from collections.abc import Callable, Iterator
from pathlib import Path

from aebench.catalog.lwc_kat import is_lwc_file, read_lwc_files
from aebench.catalog.manifest import Interface
from aebench.catalog.published.acvp import ACVP_FILES, read_acvp
from aebench.catalog.published.cases import fitting
from aebench.catalog.published.cavp import is_cavp, read_cavp
from aebench.catalog.published.documents import entries, is_json
from aebench.catalog.published.wycheproof import is_wycheproof, read_wycheproof
from aebench.catalog.vectors import (
    KnownAnswers,
    Sizes,
    Vector,
    assignments,
    octets,
    read_vector_text,
    stated_block_bits,
)
from aebench.errors import RequestError

_CIPHER_FIELDS = ("Key", "In", "Out")
_AEAD_FIELDS = ("Key", "Nonce", "PT", "AD", "CT")


def read_known_answers(
    path: Path, interface: Interface, core: Callable[[], Sizes | None] = lambda: None
) -> KnownAnswers:
    """`path` is a file, or the folder of the LWC API's or ACVP's files.

    `core` is asked for the core's sizes only by a format that may hold others too.
    """
    path = next(filter(os.path.isfile, (path / name for name in ACVP_FILES)), path)
    if path.is_dir() or is_lwc_file(path):
        if interface == "cipher":
            raise RequestError(f"{path}: a bare cipher needs one file of Key, In and Out records.")
        return read_lwc_files(path)
    text = read_vector_text(path)
    if is_json(text):
        tests = entries(path, text)
        cases = read_wycheproof(tests) if is_wycheproof(tests) else read_acvp(path, tests)
        return fitting(path, cases, interface, core())
    if is_cavp(text):
        return fitting(path, read_cavp(path, text), interface, core())
    return _read_records(path, interface)


def _read_records(path: Path, interface: Interface) -> KnownAnswers:
    wanted = _CIPHER_FIELDS if interface == "cipher" else _AEAD_FIELDS
    vectors = []
    for index, record in enumerate(_records(path, ("Count", *wanted)), 1):
        line = min(number for number, _ in record.values())
        if missing := [name for name in wanted if name not in record]:
            raise RequestError(f"{path}:{line}: this record has no {' and no '.join(missing)}.")
        vectors.append(
            Vector(
                count=record["Count"][1] if "Count" in record else str(index),
                line=line,
                fields={name: octets(path, name, *record[name]) for name in wanted},
            )
        )
    if not vectors:
        raise RequestError(f"{path} holds no records; each needs {', '.join(wanted)}.")
    return KnownAnswers(file=path.name, vectors=tuple(vectors), block_bits=stated_block_bits(path))


def _records(path: Path, names: tuple[str, ...]) -> Iterator[dict[str, tuple[int, str]]]:
    """Each record's line numbers and values. One begins at `Count`, or else at a repeat."""
    record: dict[str, tuple[int, str]] = {}
    for number, name, value in assignments(path, names):
        if record and (name == "Count" or (name in record and "Count" not in record)):
            yield record
            record = {}
        if name in record:
            raise RequestError(f"{path}:{number}: this record already has a {name}.")
        record[name] = number, value
    if record:
        yield record
