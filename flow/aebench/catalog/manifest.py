"""The formats of `design.toml` and `part.toml`."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

from pydantic import AfterValidator, BeforeValidator, Field, StrictBool, StrictInt

from aebench.catalog.origin.claim import Claim
from aebench.errors import RequestError
from aebench.files import read_toml
from aebench.schema import Name, Value, matching, place_of, suggestion, validate

SCHEMA = 1

Interface = Literal["cipher", "stream", "lwc"]
Level = Literal["low", "high"]
Segment = Literal["length", "nonce", "ad", "text", "tag"]
Waiver = Literal["stalls", "waiting-host", "resets", "forgeries", "long-messages"]
VerilogStandard = Literal["2005", "2017"]
VhdlStandard = Literal["1993", "2002", "2008"]

DEFAULT_SEGMENTS: tuple[Segment, ...] = ("nonce", "ad", "text", "tag")


def _setting(value: object) -> object:
    """Parameters reach the tools' scripts, so their characters are few."""
    if isinstance(value, int) or (
        isinstance(value, str) and re.fullmatch(r"[\w.'+-]+", value, re.ASCII)
    ):
        return value
    raise ValueError(f"{value!r} is not an integer, a boolean or a word of letters and digits")


def _macro_text(value: object) -> str:
    if isinstance(value, int):
        return str(int(value))
    if not isinstance(value, str) or re.search(r"[\n\r]|\\$|/\*|`include", value):
        raise ValueError(
            f"{value!r} is not an integer or one line of Verilog that includes no file"
        )
    return value


def _level(value: object) -> int:
    if not isinstance(value, int) or value < 0:
        raise ValueError(f"{value!r} is not a number without a sign, such as 0, 1 or 0xff")
    return int(value)


def _year(value: object) -> str:
    """People write a standard as a number or as text, with its century or without."""
    year = str(value)
    return {"93": "1993", "02": "2002", "05": "2005", "08": "2008", "17": "2017"}.get(year, year)


def _each_once(segments: tuple[Segment, ...]) -> tuple[Segment, ...]:
    if len(set(segments)) != len(segments) or not set(DEFAULT_SEGMENTS) <= set(segments):
        raise ValueError(
            f"it must list {', '.join(DEFAULT_SEGMENTS)} once each, and may add length"
        )
    return segments


def _each_once_but_tag(segments: tuple[Segment, ...]) -> tuple[Segment, ...]:
    if sorted(segments) not in (["ad", "nonce", "text"], ["ad", "length", "nonce", "text"]):
        raise ValueError("it must list nonce, ad and text once each, and may add length")
    return segments


def _waivable(name: object) -> object:
    names = get_args(Waiver)
    if name not in names:
        raise ValueError(
            f"{name!r} cannot be waived.{suggestion(str(name), names)} These can: "
            f"{', '.join(names)}. Known answers and the tests that the figures rest on must pass."
        )
    return name


ShareCount = Annotated[StrictInt, Field(ge=1, le=32)]
Identifier = Annotated[str, matching(r"[A-Za-z_][A-Za-z0-9_]*", "a plain Verilog identifier")]
LibraryName = Annotated[str, matching(r"[A-Za-z](_?[A-Za-z0-9])*", "a VHDL identifier")]
Reference = Annotated[str, matching(r".+:[A-Za-z_]\w*", "module:object or file.py:object")]
Setting = Annotated[StrictBool | StrictInt | str, BeforeValidator(_setting)]
# A manifest from Windows may part its folders with backslashes.
FileName = Annotated[
    str, matching(r"[^\0]+", "a file's name"), AfterValidator(lambda name: name.replace("\\", "/"))
]


class Part(Value):
    """A folder of RTL that designs use: a primitive, a mode or shared circuits."""

    sources: tuple[FileName, ...] = ()
    uses: tuple[str, ...] = ()
    # RTL in installed Python packages: each one's name, with its files.
    packaged: dict[Name, tuple[FileName, ...]] = Field(default_factory=dict)
    firmware: tuple[FileName, ...] = ()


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
    source: Claim | None = None
    interface: Interface
    top: Identifier
    clock: Identifier = "clk_i"
    reset: Identifier = "rst_ni"
    reset_active: Level | None = None
    parameters: dict[Identifier, Setting] = Field(default_factory=dict)
    defines: dict[Identifier, Annotated[str, BeforeValidator(_macro_text)]] = Field(
        default_factory=dict
    )
    include_dirs: tuple[FileName, ...] = ()
    verilog_standard: Annotated[VerilogStandard, BeforeValidator(_year)] = "2017"
    vhdl_standard: Annotated[VhdlStandard, BeforeValidator(_year)] = "2008"
    libraries: dict[LibraryName, tuple[FileName, ...]] = Field(default_factory=dict)
    harden: Identifier | None = None
    keep: tuple[Identifier, ...] = ()
    accelerator: Identifier | None = None
    tie: dict[Identifier, Annotated[StrictInt, BeforeValidator(_level)]] = Field(
        default_factory=dict
    )
    open: tuple[Identifier, ...] = ()
    block_bits: Annotated[StrictInt, Field(ge=8, le=1008, multiple_of=8)] | None = None
    step_bits: Annotated[StrictInt, Field(ge=8, le=1008, multiple_of=8)] | None = None
    segments: Annotated[tuple[Segment, ...], AfterValidator(_each_once)] | None = None
    encryption_segments: (
        Annotated[tuple[Segment, ...], AfterValidator(_each_once_but_tag)] | None
    ) = None
    reload_key: StrictBool = False
    shares: ShareCount = 1
    sdi_shares: ShareCount | None = None
    tag_bits: Annotated[StrictInt, Field(ge=1)] | None = None
    subkey_bits: Annotated[StrictInt, Field(ge=1)] | None = None
    misuse_resistant: StrictBool = False
    waive: tuple[Annotated[Waiver, BeforeValidator(_waivable)], ...] = ()
    assertions: StrictBool | None = None  # If None, whether the design is built in.
    model: Reference | None = None
    plan: Reference | None = None
    kat: FileName
    workloads: dict[Name, Workload] = Field(default_factory=dict)
    variants: dict[Name, dict[str, Any]] = Field(default_factory=dict)


def usual_level(reset: str) -> Level:
    """The level at which a reset of this name is active, by convention."""
    low = re.search(r"^(._)?n_?a?r|(rst|reset|res|clr|clear)_?[nbl]i?(_|$)|_n$", reset.lower())
    return "low" if low else "high"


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
    for key in ("parameters", "defines"):
        if isinstance(changes.get(key), dict):
            changes[key] = data.get(key, {}) | changes[key]
    return validate(Manifest, data | changes, path)
