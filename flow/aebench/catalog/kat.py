"""Known-answer files: the NIST LWC layout, or the three files of the LWC hardware API."""

from collections.abc import Iterator
from pathlib import Path

from aebench.catalog.lwc_kat import is_lwc_file, read_lwc_files
from aebench.catalog.manifest import Interface
from aebench.catalog.vectors import KnownAnswers, Vector, assignments, octets, stated_block_bits
from aebench.errors import RequestError

_CIPHER_FIELDS = ("Key", "In", "Out")
_AEAD_FIELDS = ("Key", "Nonce", "PT", "AD", "CT")


def read_known_answers(path: Path, interface: Interface) -> KnownAnswers:
    """`path` is one file of records, or the folder of the LWC API's files, or one of those."""
    if path.is_dir() or is_lwc_file(path):
        if interface == "cipher":
            raise RequestError(f"{path}: a bare cipher needs one file of Key, In and Out records.")
        return read_lwc_files(path)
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
