"""Values as plain data."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache
from pathlib import Path
from types import FunctionType
from typing import get_type_hints

from pydantic import BaseModel

from aebench.engine.fingerprint.python import Symbol, files_essence
from aebench.errors import Message
from aebench.schema import INERT

_PLAIN = (str, int, float, bool, type(None))


def essence(value: object, code: set[Symbol]) -> object:
    """What JSON can hold. The functions and classes that are met on the way go into `code`.

    An object with a method `essence` counts by what that returns. Anything whose effect cannot be
    known is refused, since leaving it out would let the cache give a wrong result.
    """
    if type(value) in _PLAIN:
        return value
    if isinstance(value, bytes):
        return {"bytes": value.hex()}
    if isinstance(value, FunctionType | type):
        value = Symbol.of(value)
    if isinstance(value, Symbol):
        code.add(value)
        return str(value)
    if isinstance(value, list | tuple):
        return [essence(item, code) for item in value]
    if isinstance(value, Mapping):
        return [[essence(key, code), essence(item, code)] for key, item in value.items()]
    if isinstance(value, Path):
        return files_essence(value, code)

    kind: type = type(value)
    data: object
    if isinstance(value, Enum):
        data = value.name
    elif hasattr(value, "essence"):
        data = essence(value.essence(), code)
    elif isinstance(value, BaseModel) or is_dataclass(value):
        # A setting that is added with the default None changes nothing until it is set.
        items = ((name, getattr(value, name)) for name in _acting_fields(kind))
        data = {name: essence(item, code) for name, item in items if item is not None}
    else:
        raise TypeError(f"a {kind.__name__} has no fingerprint")
    code.add(Symbol.of(kind))
    return data


@cache
def _acting_fields(kind: type) -> tuple[str, ...]:
    if issubclass(kind, BaseModel):
        types = {name: (f.annotation, *f.metadata) for name, f in kind.model_fields.items()}
    else:
        assert is_dataclass(kind)
        hints = get_type_hints(kind, include_extras=True)
        types = {
            f.name: (hints[f.name], *getattr(hints[f.name], "__metadata__", ()))
            for f in fields(kind)
        }
    return tuple(name for name, marks in types.items() if not (INERT in marks or Message in marks))
