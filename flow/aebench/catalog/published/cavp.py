"""The response files of NIST's Cryptographic Algorithm Validation Program: GCM, CCM and ECB."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path

from aebench.catalog.published.cases import (
    MONTE_CARLO,
    OTHER_MODE,
    PARTIAL_BYTES,
    Blocks,
    Case,
    Message,
    checked,
)
from aebench.catalog.vectors import contents, octets
from aebench.errors import RequestError

# Each program has its own names for the same values.
_VALUES = {
    **dict.fromkeys(["iv", "nonce"], "nonce"),
    **dict.fromkeys(["aad", "adata"], "AD"),
    **dict.fromkeys(["pt", "payload", "plaintext"], "plaintext"),
    **dict.fromkeys(["ct", "ciphertext"], "ciphertext"),
    "key": "key",
    "tag": "tag",
}
# The value that a length is of, and the bits in its unit: GCM counts bits, and CCM bytes.
_LENGTHS = {
    "keylen": ("key", 1),
    "ivlen": ("nonce", 1),
    "aadlen": ("AD", 1),
    "ptlen": ("plaintext", 1),
    "taglen": ("tag", 1),
    "nlen": ("nonce", 8),
    "alen": ("AD", 8),
    "plen": ("plaintext", 8),
    "tlen": ("tag", 8),
}
_DIRECTIONS = ("encrypt", "decrypt")


@dataclass
class _Record:
    count: str
    line: int
    bits: dict[str, int]  # As the headers above it state them.
    inherited: dict[str, bytes]
    values: dict[str, bytes] = field(default_factory=dict)
    is_forged: bool = False


def is_cavp(text: str) -> bool:
    """By a header, or by a name that the layout of the LWC competition lacks."""
    return bool(re.search(r"(?mi)^[^\w#/\n]*(\[|(iv|adata|plaintext)\s*=)", text))


def read_cavp(path: Path, text: str) -> list[Case]:
    cases = [_case(path, record) for record in _records(path, text)]
    is_titled = re.search(r"(?mi)^\s*#.*\b(MCT|Monte)\b", text) or "MCT" in path.name
    if is_titled or _are_chained(cases):
        return [MONTE_CARLO if isinstance(case, Blocks) else case for case in cases]
    return cases


def _records(path: Path, text: str) -> Iterator[_Record]:
    """CCM's files give a key or a nonce once, after a header, for all the records below."""
    bits: dict[str, int] = {}
    inherited: dict[str, bytes] = {}
    record: _Record | None = None
    for number, content in contents(text):
        is_header = content.startswith("[") and content.endswith("]")
        for item in content[1:-1].split(",") if is_header else [content]:
            spelt, equals, value = (part.strip() for part in item.partition("="))
            name = spelt.lower()
            if record and (is_header or name == "count" or name in _LENGTHS):
                yield record
                record = None
            if name in _LENGTHS and re.fullmatch(r"[0-9]{1,9}", value):
                bits[_LENGTHS[name][0]] = int(value) * _LENGTHS[name][1]
            elif name == "count":
                record = _Record(value, number, dict(bits), dict(inherited))
            elif name in _VALUES and equals:
                if record is None and _VALUES[name] not in ("key", "nonce"):
                    raise RequestError(f"{path}:{number}: this {spelt} has no Count before it.")
                if record and _VALUES[name] in record.values:
                    raise RequestError(f"{path}:{number}: this record already has a {spelt}.")
                values = record.values if record else inherited
                values[_VALUES[name]] = octets(path, spelt, number, value)
            elif record and re.fullmatch(r"(?i)fail|result\s*=\s*(pass|fail)\b.*", item):
                record.is_forged = not value.lower().startswith("pass")
            elif not (is_header and name in _DIRECTIONS):
                raise RequestError(
                    f"{path}:{number}: {content[:80]!r} is no line of a CAVP response file "
                    "for GCM, CCM or ECB."
                )
    if record:
        yield record


def _case(path: Path, record: _Record) -> Case:
    values, bits = record.inherited | record.values, record.bits
    if any(count % 8 for count in bits.values()):
        return PARTIAL_BYTES
    place = f"{path}:{record.line}: this record"
    for name in values.keys() & bits.keys():
        if not bits[name] and values[name] == b"\0":  # CCM's way to write nothing.
            values[name] = b""
        if 8 * len(values[name]) != bits[name]:
            raise RequestError(
                f"{place}'s {name} has {8 * len(values[name])} bits, but {bits[name]} are stated."
            )
    is_aead = "AD" in values or "tag" in values
    if "nonce" in values and not is_aead:
        return OTHER_MODE
    wanted = ["key", "ciphertext"] + ["plaintext"] * (not is_aead or not record.is_forged)
    wanted += ["nonce", "AD"] * is_aead
    if missing := [name for name in wanted if name not in values]:
        raise RequestError(
            f"{place} has no {' and no '.join(missing)}. "
            "A request file lacks the answers; give the response file, which ends in .rsp."
        )
    key, plaintext = values["key"], values.get("plaintext", b"")
    sealed = values["ciphertext"] + values.get("tag", b"")
    if not is_aead:
        return checked(path, Blocks(record.count, record.line, key, plaintext, sealed))
    if "tag" in values:
        tag_bytes = len(values["tag"])
    elif "tag" in bits:
        tag_bytes = bits["tag"] // 8
    else:
        raise RequestError(f"{place} has no Tag, and no Tlen is stated above it.")
    message = Message(
        count=record.count,
        line=record.line,
        key=key,
        nonce=values["nonce"],
        ad=values["AD"],
        plaintext=None if record.is_forged else plaintext,
        sealed=sealed,
        tag_bytes=tag_bytes,
    )
    return checked(path, message)


def _are_chained(cases: list[Case]) -> bool:
    """In a Monte Carlo test, each result is the next input, and is XORed into the key's end."""
    for one, following in pairwise(case for case in cases if isinstance(case, Blocks)):
        change = int.from_bytes(one.key) ^ int.from_bytes(following.key)
        links = (one.ciphertext, following.plaintext), (one.plaintext, following.ciphertext)
        for result, given in links:
            if result == given and 0 < change % 256 ** len(result) == int.from_bytes(result):
                return True
    return False
