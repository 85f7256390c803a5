"""Finds the Python that a function or a class can reach, definition by definition.

Names are followed through imports into our own packages, and `__file__` to the files beside a
module. Nothing is imported for that.
"""

import ast
import importlib.util
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import FunctionType

from aebench.engine.fingerprint.syntax import acting, dump
from aebench.engine.fingerprint.texts import file_digest
from aebench.files import hash_text

_OURS = ("aebench", "aebench_designs")
_WHOLE = "*"  # Every definition of a module.
_LOOSE = ""  # Those of its statements that define nothing, and run when it is imported.


@dataclass(frozen=True)
class Symbol:
    """A name at the top level of a module."""

    module: str
    name: str

    @classmethod
    def of(cls, thing: FunctionType | type) -> "Symbol":
        if "<" in thing.__qualname__:
            raise TypeError(f"{thing.__qualname__} has no fingerprint: it may capture variables")
        return cls(thing.__module__, thing.__qualname__.partition(".")[0])

    def __str__(self) -> str:
        return f"{self.module}:{self.name}"


def closure(roots: Iterable[Symbol]) -> dict[str, str]:
    """A hash of each definition that `roots` lead to."""
    found: dict[str, str] = {}
    frontier = list(roots)
    while frontier:
        symbol = frontier.pop()
        if str(symbol) not in found:
            found[str(symbol)], used = _definition(symbol)
            frontier += used
    return found


def files_essence(path: Path, code: set[Symbol]) -> dict[str, str]:
    """A hash of a file, or of each below a folder. Our modules among them go into `code`."""
    found = {}
    for file in sorted(path.rglob("*")) if path.is_dir() else [path]:
        if file.is_dir() or "__pycache__" in file.parts or file.suffix == ".md":
            continue
        name = str(file.relative_to(path))
        if file.suffix != ".py":
            found[name] = file_digest(file)
        elif module := _module_at(file):
            found[name] = module
            code.add(Symbol(module, _WHOLE))
        else:
            found[name] = hash_text(dump(acting(ast.parse(file.read_bytes()))))
    return found


@cache
def _definition(symbol: Symbol) -> tuple[str, frozenset[Symbol]]:
    """Its hash, and what it uses."""
    module = _read(symbol.module)
    used = {Symbol(symbol.module, _LOOSE)}
    if symbol.name == _WHOLE:
        return "", frozenset(used | {Symbol(symbol.module, name) for name in module.definitions})
    if symbol.name == "__file__":
        return hash_text(repr(files_essence(module.path.parent, used))), frozenset(used)
    statements = module.definitions.get(symbol.name, [])
    parts: list[object] = [dump(statement) for statement in statements]
    for chain in dict.fromkeys([(symbol.name,), *(c for s in statements for c in _chains(s))]):
        for target in module.resolve(chain):
            parts.append(f"{chain[0]} is {target}")
            if isinstance(target, Symbol):
                used.add(target)
    parts += [files_essence(path, used) for s in statements for path in module.files_named(s)]
    return hash_text(repr(parts)), frozenset(used)


class _Module:
    def __init__(self, name: str, path: Path) -> None:
        self.name, self.path = name, path
        self.definitions: dict[str, list[ast.stmt]] = defaultdict(list)
        self._imports: dict[str, set[str]] = defaultdict(set)  # Full names, by local ones.
        source = path.read_bytes()
        self._names_files = b"__file__" in source
        tree = acting(ast.parse(source))
        for node in ast.walk(tree):
            if isinstance(node, ast.Import | ast.ImportFrom):
                self._note_import(node)
        for statement in tree.body:
            if not isinstance(statement, ast.Import | ast.ImportFrom):
                for defined in _defined_by(statement) or [_LOOSE]:
                    self.definitions[defined].append(statement)

    def _note_import(self, node: ast.Import | ast.ImportFrom) -> None:
        for alias in node.names:
            if isinstance(node, ast.Import):
                head = alias.name.partition(".")[0]
                self._imports[alias.asname or head].add(alias.name if alias.asname else head)
                continue
            package = self.name if self.path.stem == "__init__" else self.name.rpartition(".")[0]
            origin = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            if alias.name == "*":
                raise TypeError(f"{self.name} has no fingerprint: it imports * from {origin}")
            self._imports[alias.asname or alias.name].add(f"{origin}.{alias.name}")

    def resolve(self, chain: tuple[str, ...]) -> Iterator[Symbol | str]:
        """What a name with its attributes stands for: a symbol of ours, or another package's."""
        head, *attributes = chain
        if head in self.definitions:
            yield Symbol(self.name, head)
        for full in sorted(self._imports.get(head, ())):
            module, *rest = [*full.split("."), *attributes]
            if module not in (*_OURS, self.name.partition(".")[0]):
                yield full
                continue
            while rest and _path_of(f"{module}.{rest[0]}"):
                module += f".{rest.pop(0)}"
            yield Symbol(module, rest[0] if rest else _WHOLE)

    def files_named(self, definition: ast.stmt) -> Iterator[Path]:
        """For each statement with `__file__`, the files that it names, or else the whole folder."""
        for statement in ast.walk(definition) if self._names_files else ():
            if not isinstance(statement, ast.stmt):
                continue
            own = (c for c in ast.iter_child_nodes(statement) if not isinstance(c, ast.stmt))
            nodes = [node for child in own for node in ast.walk(child)]
            if any(isinstance(node, ast.Name) and node.id == "__file__" for node in nodes):
                texts = {str(node.value) for node in nodes if isinstance(node, ast.Constant)}
                climbs = any(getattr(node, "attr", "") == "parents" for node in nodes)
                if climbs or sum(getattr(node, "attr", "") == "parent" for node in nodes) > 1:
                    raise TypeError(f"{self.name} has no fingerprint: it reads above its folder")
                named = [self.path.parent / text for text in sorted(texts)]
                yield from [path for path in named if path.exists()] or [self.path.parent]


def _defined_by(statement: ast.stmt) -> list[str]:
    if isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        return [statement.name]
    if isinstance(statement, ast.Assign | ast.AnnAssign | ast.AugAssign):
        targets = statement.targets if isinstance(statement, ast.Assign) else [statement.target]
        nodes = [node for target in targets for node in ast.walk(target)]
        if not any(isinstance(node, ast.Attribute | ast.Subscript) for node in nodes):
            return [node.id for node in nodes if isinstance(node, ast.Name)]
    return []


def _chains(node: ast.AST) -> Iterator[tuple[str, ...]]:
    """Each name that is used, with the attributes that are taken of it."""
    attributes: list[str] = []
    while isinstance(node, ast.Attribute):
        attributes.insert(0, node.attr)
        node = node.value
    if isinstance(node, ast.Name):
        yield node.id, *attributes
    for child in ast.iter_child_nodes(node):
        yield from _chains(child)


@cache
def _read(module: str) -> _Module:
    path = _path_of(module)
    if path is None:
        raise TypeError(f"the module {module} has no source, and so no fingerprint")
    return _Module(module, path)


@cache
def _path_of(module: str) -> Path | None:
    top, *below = module.split(".")
    if top not in _OURS:
        file = getattr(sys.modules.get(module), "__file__", None)
        return Path(file) if file else None
    base = _folder(top).joinpath(*below)
    return next((p for p in (base / "__init__.py", base.with_suffix(".py")) if p.is_file()), None)


def _module_at(file: Path) -> str | None:
    for top in _OURS:
        if file.is_relative_to(_folder(top)):
            parts = file.relative_to(_folder(top)).with_suffix("").parts
            return ".".join([top, *parts]).removesuffix(".__init__")
    return None


@cache
def _folder(package: str) -> Path:
    spec = importlib.util.find_spec(package)
    assert spec
    assert spec.origin
    return Path(spec.origin).parent
