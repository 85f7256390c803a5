"""The vector sets of NIST's Automated Cryptographic Validation Protocol."""

import re
from collections import ChainMap
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from aebench.catalog.published.cases import (
    MONTE_CARLO,
    OTHER_MODE,
    PARTIAL_BYTES,
    Blocks,
    Case,
    Message,
    Unplayable,
    checked,
)
from aebench.catalog.published.documents import Entry, entries
from aebench.catalog.vectors import read_vector_text

# What a folder is read by. The first holds both questions and answers.
ACVP_FILES = ("internalProjection.json", "prompt.json")

# The words by which the names of a file of questions and of its answers differ.
_PAIRS = (("prompt", "expectedResults"), ("request", "expected"))
_LENGTHS = {"pt": ("payloadLen", "ptLen"), "ad": ("aadLen", "adLen"), "tag": ("tagLen",)}
_DEFERRED = Unplayable("whose nonce the implementation chooses")


def read_acvp(path: Path, tests: Sequence[Entry]) -> list[Case]:
    if partner := _partner(path):
        tests = _joined(tests, entries(partner, read_vector_text(partner)), partner)
    return [_case(test) for test in tests]


def _partner(path: Path) -> Path | None:
    for pair in _PAIRS:
        for own, other in (pair, pair[::-1]):
            partner = path.with_name(path.name.replace(own, other))
            if partner != path and partner.is_file():
                return partner
    return None


def _joined(tests: Sequence[Entry], others: Sequence[Entry], partner: Path) -> list[Entry]:
    """Each test with its other half."""

    def number(test: Entry) -> str:
        return f"{test.first('vsId')} {test.count}"

    halves = {number(other): other for other in others}
    joined = []
    for test in tests:
        if (half := halves.get(number(test))) is None:
            raise test.fault(f"is not in {partner.name}, or has another vsId there.")
        question, answer = (test, half) if "key" in test.values else (half, test)
        joined.append(replace(test, values=ChainMap(*question.values.maps, *answer.values.maps)))
    return joined


def _case(test: Entry) -> Case:
    if test.first("testType") == "MCT" or "resultsArray" in test.values:
        return MONTE_CARLO
    algorithm = f"{test.first('algorithm')} {test.first('mode')}"
    is_ecb = "ECB" in algorithm
    if "algorithm" in test.values and not (is_ecb or re.search("GCM|CCM|AEAD", algorithm)):
        return OTHER_MODE
    bits = {name: test.number(*keys) for name, keys in _LENGTHS.items()}
    if any((count or 0) % 8 for count in (*bits.values(), test.number("ivLen"))):
        return PARTIAL_BYTES
    if test.first("ivGen") == "internal" and not test.first("iv"):
        return _DEFERRED
    is_forged = test.first("testPassed") is False and test.first("direction") != "encrypt"
    wanted = ["key", "ct"] + ["pt"] * (not is_forged)
    if missing := [name for name in wanted if name not in test.values]:
        raise test.fault(
            f"has no {' and no '.join(missing)}. Put prompt.json and expectedResults.json "
            "side by side, or give internalProjection.json."
        )
    if is_ecb:
        blocks = Blocks(test.count, test.line, *map(test.data, ("key", "pt", "ct")))
        return checked(test.path, blocks)
    return checked(test.path, _message(test, bits, is_forged))


def _message(test: Entry, bits: dict[str, int | None], is_forged: bool) -> Message:
    plaintext = None if is_forged else test.data("pt")
    # CCM and GCM-SIV have their tag at the end of the ciphertext.
    tag = test.data("tag") if "tag" in test.values else b""
    ad, sealed = test.data("aad", "ad"), test.data("ct") + tag
    for name, value in {"pt": plaintext, "ad": ad, "tag": tag or None}.items():
        if value is not None and bits[name] not in (None, 8 * len(value)):
            raise test.fault(f"has {8 * len(value)} bits of {name}, but states {bits[name]}.")
    if tag or bits["tag"]:
        tag_bytes = len(tag) or (bits["tag"] or 0) // 8
    elif plaintext is not None or bits["pt"] is not None:
        tag_bytes = len(sealed) - (len(plaintext or b"") or (bits["pt"] or 0) // 8)
    else:
        raise test.fault("states neither tagLen nor payloadLen.")
    is_masked = "secondKey" in test.values and test.first("supportsNonceMasking") is not False
    return Message(
        count=test.count,
        line=test.line,
        key=test.data("key"),
        nonce=test.data("iv", "nonce"),
        ad=ad,
        plaintext=plaintext,
        sealed=sealed,
        tag_bytes=tag_bytes,
        nonce_mask=test.data("secondKey") if is_masked else b"",
    )
