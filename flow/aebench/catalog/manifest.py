"""The formats of `design.toml` and `part.toml`."""

from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field, StrictBool, StrictInt

from aebench.errors import RequestError
from aebench.files import read_toml
from aebench.schema import Name, Value, matching, place_of, suggestion, validate

SCHEMA = 1

Interface = Literal["cipher", "stream"]
Identifier = Annotated[str, matching(r"[A-Za-z_][A-Za-z0-9_]*", "a plain Verilog identifier")]
Reference = Annotated[str, matching(r".+:[A-Za-z_]\w*", "module:object or file.py:object")]
Number = Annotated[StrictInt | StrictBool, AfterValidator(int)]


class Part(Value):
    """A folder of RTL that designs use: a primitive, a mode or shared circuits."""

    sources: tuple[str, ...] = ()
    uses: tuple[str, ...] = ()


class Workload(Value):
    """Encryptions of one size under one key, back to back, whose cycles the record is to hold."""

    messages: int = Field(default=1, ge=1, le=1000)
    ad_bytes: int = Field(default=0, ge=0, le=16384)
    message_bytes: int = Field(ge=1, le=16384)


class Manifest(Part):
    version: int = Field(default=SCHEMA, alias="schema")
    name: Name
    summary: str = ""
    group: str = ""
    interface: Interface
    top: Identifier
    clock: Identifier = "clk_i"
    reset: Identifier = "rst_ni"
    parameters: dict[Identifier, Number] = Field(default_factory=dict)
    model: Reference
    plan: Reference | None = None
    kat: str
    workloads: dict[Name, Workload] = Field(default_factory=dict)
    variants: dict[Name, dict[str, Any]] = Field(default_factory=dict)


def read_manifest(path: Path, variant: str | None = None) -> Manifest:
    data = read_toml(path)
    if data.get("schema", SCHEMA) != SCHEMA:
        raise RequestError(
            f"{place_of(path, 'schema')}: this aebench reads schema {SCHEMA}, "
            f"not {data['schema']!r}. A newer aebench may."
        )
    manifest = validate(Manifest, data, path)
    if variant is None:
        return manifest
    if variant not in manifest.variants:
        raise RequestError(
            f"{manifest.name} has no variant {variant!r}.{suggestion(variant, manifest.variants)} "
            f"Its variants: {', '.join(manifest.variants) or 'none'}."
        )
    changes = dict(manifest.variants[variant])
    if isinstance(changes.get("parameters"), dict):
        changes["parameters"] = manifest.parameters | changes["parameters"]
    return validate(Manifest, data | changes, path)
