"""The layout that ACVP and Wycheproof share: JSON with groups of numbered tests."""

import json
import re
from collections import ChainMap
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from aebench.catalog.vectors import octets
from aebench.errors import RequestError


@dataclass(frozen=True)
class Entry:
    """A test. It also has the values of its group and of its vector set."""

    path: Path
    line: int
    values: ChainMap[str, Any]

    @property
    def count(self) -> str:
        return str(self.values["tcId"])

    def fault(self, cause: str) -> RequestError:
        return RequestError(f"{self.path}:{self.line}: test {self.count} {cause}")

    def first(self, *names: str) -> Any:
        """The value under the first of these names that it has."""
        return next((self.values[name] for name in names if name in self.values), None)

    def data(self, *names: str) -> bytes:
        if not isinstance(value := self.first(*names), str):
            raise self.fault(f"has no {' or '.join(names)} in hex digits.")
        return octets(self.path, f"{names[0]} of test {self.count}", self.line, value)

    def number(self, *names: str) -> int | None:
        if (value := self.first(*names)) is None or (type(value) is int and value >= 0):
            return value
        raise self.fault(f"has {value!r:.40} as its {names[0]}, which is not a length.")


def is_json(text: str) -> bool:
    return bool(re.match(r"[\s\[]*\{", text))


def entries(path: Path, text: str) -> list[Entry]:
    try:
        document = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise RequestError(f"{path} is not valid JSON: {error}") from None
    # On the wire, ACVP's vector sets follow a version in a list.
    items = document if isinstance(document, list) else [document]
    sets = [item for item in items if isinstance(item, dict) and "testGroups" in item]
    if not sets:
        raise RequestError(f"{path} has no testGroups, as the files of ACVP and Wycheproof do.")
    lines = (n for n, line in enumerate(text.split("\n"), 1) for _ in range(line.count('"tcId"')))
    found = []
    for vector_set in sets:
        for group in _objects(path, vector_set, "testGroups"):
            for test in _objects(path, group, "tests"):
                if "tcId" not in test:
                    raise RequestError(f"{path}: a test has no tcId.")
                found.append(Entry(path, next(lines, 1), ChainMap(test, group, vector_set)))
    return found


def _objects(path: Path, owner: dict[str, Any], name: str) -> list[dict[str, Any]]:
    """Without their null values."""
    items = owner.get(name)
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        raise RequestError(f"{path}: {name} must be a list of objects.")
    return [{key: value for key, value in item.items() if value is not None} for item in items]
