"""Sets an entity's generics, from the manifest or from Verilog."""

import re
from collections.abc import Iterator

from aebench.catalog.rtl import Rtl
from aebench.catalog.vhdl_syntax import Edit, split
from aebench.errors import Message, RequestError
from aebench.rtl.vhdl.entities import VECTORS, Declaration, Entity
from aebench.rtl.vhdl.instances import Setting, Use
from aebench.rtl.vhdl.support import PACKAGE, string


def manifest_options(rtl: Rtl, top: Entity) -> list[str]:
    """GHDL reads each value by its generic's type, and so a number's digits as a vector's bits."""
    options = []
    for name, value in rtl.parameters.items():
        is_bits = isinstance(value, str) and re.fullmatch(r"[01]+", value)
        if (generic := top.generic(name)) and generic.base in VECTORS and not is_bits:
            raise RequestError(
                f"the manifest sets {name} = {value!r}, but in {rtl.top} it is a vector.\n"
                'Write all its bits in quotes, such as "0101".'
            )
        options.append(f"-g{name}={str(value).lower() if isinstance(value, bool) else value}")
    return options


def check_manifest_generics(rtl: Rtl, log: str) -> None:
    if found := re.search(r'no generic "(\w+)"', log):
        raise RequestError(f"the manifest sets {found[1]}, but {rtl.top} has no such generic.")
    if found := re.search(r'override for generic "(\w+)" is out of bounds', log):
        raise RequestError(
            f"the manifest sets {found[1]} to a value that its type in {rtl.top} does not have."
        )
    if re.search(r"^\*command line\*.*length", log, re.MULTILINE):
        raise RequestError(
            f"the manifest sets a generic of {rtl.top} to a value of another length."
        )


def defaults_from(use: Use, entity: Entity, text: str) -> list[Edit]:
    """Makes Verilog's values the defaults, since GHDL's options set no real and fit no vector."""
    settings = {setting.name: setting for setting in use.settings}

    def declare(generic: Declaration) -> Iterator[str]:
        subtype = text[generic.subtype[0].start : generic.subtype[-1].end]
        for name in generic.names:
            if name in settings:
                yield f"{name} : {subtype} := {_in_vhdl(settings[name], generic, use.place)}"
            else:
                yield f"{name} : {text[generic.subtype[0].start : generic.words[-1].end]}"

    return [
        (
            generic.words[0].start,
            generic.words[-1].end,
            "; ".join(declare(generic)).replace("\n", " "),
        )
        for generic in entity.generics
        if not settings.keys().isdisjoint(generic.names)
    ]


def _in_vhdl(setting: Setting, generic: Declaration, place: str) -> str:
    value, base = setting.value, generic.base
    if base == "string":
        return string(_as_text(setting))
    if base in ("real", "time") and not isinstance(value, str):
        return f"{value:.17e}" + " ns" * (base == "time")
    if base in VECTORS and isinstance(value, int):
        return _vector(setting, generic, place)
    if isinstance(value, float):
        return f"integer({value:.17e})"
    if base in ("integer", "natural", "positive") and isinstance(value, int):
        return str(value - 2**32 if setting.width == 32 and value >= 2**31 else value)
    if base in ("std_logic", "std_ulogic", "bit") and value in (0, 1):
        return f"'{value}'"
    # An enumeration's value comes by its name or by its position.
    if re.fullmatch(r"[A-Za-z]\w+", name := _as_text(setting), re.ASCII):
        return name
    return str(value != 0) if base == "boolean" else f"{base}'val({value})"


def _as_text(setting: Setting) -> str:
    if not isinstance(setting.value, int) or setting.width is None:
        return str(setting.value)
    codes: bytes = (setting.value % 2**setting.width).to_bytes(-(-setting.width // 8))
    return codes.lstrip(b"\0").decode("latin-1")


def _vector(setting: Setting, generic: Declaration, place: str) -> str:
    width, keys = setting.width or 1, [word.key for word in generic.subtype]
    length = f"{''.join(keys)}'length" if generic.is_constrained else str(width)
    if "(" in keys:
        bounds = generic.subtype[keys.index("(") + 1 : -1]
        ends = max(split(bounds, "downto"), split(bounds, "to")[::-1], key=len)
        texts = [" ".join(word.text for word in end) for end in ends]
        length = f"({texts[0]}) - ({texts[1]}) + 1" if ends[1:] else f"{bounds[0].text}'length"
    bits = f'"{int(setting.value) % 2 ** (width + 1):0{width + 1}b}"'
    fault = string(Message(f"{place}: the value of {setting.name} has more bits than that generic"))
    if generic.base == "bit_vector":
        return f"{PACKAGE}.to_bits({bits}, {length}, {fault})"
    return f"{generic.base}({PACKAGE}.to_logic({bits}, {length}, {fault}))"
