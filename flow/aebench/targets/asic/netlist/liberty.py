"""A Liberty file as a tree of groups."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import libparse

from aebench.errors import RequestError


@dataclass(frozen=True)
class Group:
    _node: Any
    _owner: object  # The parser frees the nodes when it goes.

    @classmethod
    def read(cls, path: Path) -> "Group":
        try:
            with path.open(encoding="utf-8", errors="replace") as file:
                parser = libparse.LibertyParser(file)
        except RuntimeError as error:
            raise RequestError(f"{path} is not valid Liberty: {error}") from None
        if parser.ast is None:
            raise RequestError(f"{path} holds no library.")
        return cls(parser.ast, parser)

    @property
    def keyword(self) -> str:
        return str(self._node.id)

    @property
    def value(self) -> str:
        return str(self._node.value).strip('"')

    @property
    def arguments(self) -> list[str]:
        return [argument.strip('"') for argument in self._node.args]

    @property
    def name(self) -> str:
        return self.arguments[0]

    def groups(self, kind: str) -> Iterator["Group"]:
        return (Group(child, self._owner) for child in self._children.get(kind, []))

    def group(self, kind: str, name: str | None = None) -> "Group | None":
        return next((g for g in self.groups(kind) if name is None or g.name == name), None)

    def text(self, attribute: str) -> str:
        """The attribute's value, or nothing."""
        found = self._children.get(attribute)
        return str(found[0].value).strip('"') if found else ""

    def number(self, attribute: str, default: float = 0.0) -> float:
        return float(self.text(attribute) or default)

    def rows(self, attribute: str) -> list[list[float]]:
        """The numbers of an attribute such as `index_1` or `values`."""
        found = self.group(attribute)
        return [[float(n) for n in row.split(",")] for row in found.arguments] if found else []

    def source(self, edit: Callable[["Group"], str | None]) -> str:
        """As Liberty. `edit` gives the text in the place of a statement below, or None to copy."""
        if self.value:
            return f"{self.keyword} : {_word(self.value)};\n"
        head = f"{self.keyword} ({', '.join(map(_word, self.arguments))})"
        children = (Group(child, self._owner) for child in self._node.children)
        body = [child.source(edit) if (text := edit(child)) is None else text for child in children]
        return f"{head} {{\n{''.join(body)}}}\n" if body else f"{head};\n"

    @cached_property
    def _children(self) -> dict[str, list[Any]]:
        children: dict[str, list[Any]] = {}
        for child in self._node.children:
            children.setdefault(child.id, []).append(child)
        return children


def _word(text: str) -> str:
    return text if re.fullmatch(r"[-\w.]+", text) else f'"{text}"'
