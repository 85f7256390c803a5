"""Validation of the TOML files that users and maintainers write."""

import difflib
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, ValidationError

from aebench.errors import Message, RequestError
from aebench.files import read_text, read_toml


class Value(BaseModel):
    """An immutable, serialisable value that refuses keys it does not know."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", ser_json_bytes="hex", val_json_bytes="hex", defer_build=True
    )


V = TypeVar("V", bound=BaseModel)
T = TypeVar("T")

# The type of a field or a global that decides no result, so that fingerprints leave it out.
INERT = "inert"
Inert = Annotated[T, INERT]


def matching(pattern: str, meaning: str) -> AfterValidator:
    """A constraint on a string whose message says in words what is wanted."""

    def check(text: str) -> str:
        if not re.fullmatch(pattern, text):
            raise ValueError(f"{text!r} is not {meaning}")
        return text

    return AfterValidator(check)


# Names become parts of file names.
Name = Annotated[
    str,
    matching(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,99}", Message("a name of letters, digits, _, . and -")),
]


def suggestion(word: str, known: Iterable[str]) -> str:
    """A sentence that names the nearest known word, or nothing if none is near."""
    spelling = {name.lower(): name for name in known}
    nearest = difflib.get_close_matches(word.lower(), spelling, n=1, cutoff=0.5)
    return f" Did you mean {spelling[nearest[0]]}?" if nearest else ""


def load(kind: type[V], path: Path) -> V:
    return validate(kind, read_toml(path), path)


def validate(kind: type[V], data: Mapping[str, Any], path: Path) -> V:
    """`data`, which came from `path`, as a `kind`; each fault is reported with its line."""
    try:
        return kind.model_validate(data)
    except ValidationError as error:
        known = [field.alias or name for name, field in kind.model_fields.items()]
        lines = []
        for fault in error.errors():
            keys = [part for part in fault["loc"] if isinstance(part, str) and part != "[key]"]
            name = ".".join(keys)
            if fault["type"] == "extra_forbidden":
                cause = f"unknown key {name}.{suggestion(keys[-1], known)}"
            elif fault["type"] == "missing":
                cause = f"the key {name} is missing"
            else:
                cause = f"{name}: {fault['msg'].removeprefix('Value error, ')}"
            lines.append(f"{place_of(path, keys[-1] if keys else '')}: {cause}")
        raise RequestError("\n".join(lines)) from None


def place_of(path: Path, key: str, text: str | None = None) -> str:
    """`path:line` for the first line that holds the string `text` or else sets `key`, if any."""
    lines = list(enumerate(read_text(path).split("\n"), 1))
    for number, line in lines if text else ():
        if f'"{text}"' in line.replace("'", '"').partition("#")[0]:
            return f"{path}:{number}"
    pattern = re.compile(rf"""(^|[\s{{,.\["']){re.escape(key)}["']?\s*[=\]]""")
    for number, line in lines:
        if key and pattern.search(line.partition("#")[0]):
            return f"{path}:{number}"
    return str(path)
