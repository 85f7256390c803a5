"""What a design file of Xeda, which many LWC cores ship, says of a core."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from aebench.errors import RequestError
from aebench.files import read_toml

_PARAMETERS = ("generics", "parameters")


@dataclass(frozen=True)
class XedaDesign:
    sources: list[Path]
    top: str | None
    kat: Path | None
    keys: dict[str, object] = field(default_factory=dict)  # As a manifest has them.


def find_xeda(files: Sequence[Path], note: Callable[[str], None]) -> Path | None:
    """The first of Xeda's files whose sources are all there."""
    usable = []
    for path in (file for file in files if file.suffix == ".toml"):
        try:
            if "rtl" in read_toml(path):
                read_xeda(path)
                usable.append(path)
        except RequestError as error:
            note(f"left aside: {error.message}")
    if others := ", ".join(path.name for path in usable[1:]):
        note(f"{usable[0].name} is imported; `--xeda FILE` takes another: {others}.")
    return usable[0] if usable else None


def read_xeda(path: Path) -> XedaDesign:
    data = read_toml(path)

    def first(*keys: str, kind: type = str) -> Any:
        for key in keys:
            value: Any = data
            for part in key.split("."):
                value = value.get(part) if isinstance(value, dict) else None
            if isinstance(value, kind):
                return value
        return None

    if data.get("dependencies"):
        raise RequestError(f"{path} has dependencies, which aebench does not follow.")
    sources = []
    for entry in first("rtl.sources", kind=list) or []:
        name = str(entry.get("file") if isinstance(entry, dict) else entry).replace("\\", "/")
        is_pattern = "*" in name and not Path(name).is_absolute()
        found = sorted(path.parent.glob(name)) if is_pattern else [path.parent / name]
        if not found or not found[0].is_file():
            raise RequestError(f"{path} names the source {name}, which is not a file.")
        sources += found
    if not sources:
        raise RequestError(f"{path} lists no rtl.sources.")
    pdi = first(*(f"tb.{t}.G_FNAME_PDI{end}" for t in _PARAMETERS for end in (".file", "")))
    keys = {
        "name": re.sub(r"[^A-Za-z0-9_.-]+", "-", first("name") or "").strip("_.-"),
        "summary": first("description"),
        "clock": first("rtl.clock.port", "rtl.clock_port", "rtl.clock"),
        "vhdl_standard": first("language.vhdl.standard", "language.vhdl", kind=object),
        "parameters": first(*(f"rtl.{table}" for table in _PARAMETERS), kind=dict),
        "defines": first("rtl.defines", kind=dict),
        "block_bits": first("lwc.block_bits.xt", "lwc.block_size.xt", kind=int),
    }
    if isinstance(keys["vhdl_standard"], dict):
        keys["vhdl_standard"] = None
    return XedaDesign(
        sources=sources,
        top=first("rtl.top"),
        kat=path.parent / pdi if pdi and (path.parent / pdi).is_file() else None,
        keys={key: value for key, value in keys.items() if value},
    )
