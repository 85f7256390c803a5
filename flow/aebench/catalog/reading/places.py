"""slang's view of texts that are in memory, and of the user's lines that they come from."""

import re
from typing import Any

from pyslang import SourceLocation, SourceManager

# One of slang's syntax nodes, tokens, symbols, statements or expressions.
Node = Any
ROOT = "/aebench-sources/"  # No such folder exists.


class Places:
    def __init__(self) -> None:
        self.manager = SourceManager()
        self.manager.setDisableProximatePaths(True)

    def of(self, location: SourceLocation) -> tuple[str, int]:
        location = self.manager.getFullyExpandedLoc(location)
        name = self.manager.getFileName(location).removeprefix(ROOT)
        return re.sub(r"^headers/\d{8}/", "", name), self.manager.getLineNumber(location)

    def shown(self, location: SourceLocation) -> str:
        name, line = self.of(location)
        return f"{name}:{line}"


def line_directive(name: str, line: int) -> str:
    plain = re.sub(r'["\\`\x00-\x1f]', "_", name)
    return f'\n`line {line} "{plain}" 0\n'


def below(node: Node, *kinds: object) -> list[Node]:
    """In the order of the text, with `node` itself."""
    found: list[Node] = []
    node.visit(lookup_table=dict.fromkeys(kinds, found.append))
    return found


def enclosing(node: Node, *kinds: object) -> Node:
    while node is not None and node.kind not in kinds:
        node = node.parent
    return node


def listed(separated: Node) -> list[Node]:
    """Without the commas."""
    return list(separated)[::2]
