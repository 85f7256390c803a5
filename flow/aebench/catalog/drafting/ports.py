"""What the top's ports and constants tell: clock, reset, shares and spare ports."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path

from aebench.catalog.drafting.folder import Note, is_vhdl
from aebench.catalog.drafting.gathering import Core
from aebench.catalog.drafting.library import Library
from aebench.catalog.headers import read_source
from aebench.catalog.manifest import usual_level
from aebench.catalog.outline import Unit

_PLAIN_PORTS = r"(key|in|out)_(valid|ready)_[io]|key_i|in_(data|decrypt)_i|out_data_o"
_INTERFACE_PORTS = {
    "cipher": _PLAIN_PORTS,
    "stream": rf"{_PLAIN_PORTS}|in_(type|bytes|last|next_last|id)_i|out_(type|bytes|last|ok|id)_o",
    "lwc": r"(pdi|sdi|do|rdi|fdi|fdo)_(data|valid|ready)|do_last",
}
_ROLES = {"clock": r"(?<!blo)cl(oc)?k|^ck$", "reset": r"(?<!fi)(?<!bu)rst|(?<!p)reset|cl(ea)?r"}
# The spare inputs that rest at 1: those that are active low, and enables of the whole core.
_HIGH = r"(?i).*_n(i|_i)?|(i_)?(ce|(cl(oc)?k_?)?en(a|able)?)(_i)?"
_CONTROL = r"(?i)(^|_)(en|enable|gate|sel|div|test|scan|key|dbg|debug)(_|$)"


def port_keys(
    library: Library, core: Core, stated: Mapping[str, object], kat: Path | None, note: Note
) -> dict[str, object]:
    """`stated` are the keys that a project file gives, which need no guess."""
    top = _as_compiled(library, core)
    assert core.top.interface
    own = _INTERFACE_PORTS[core.top.interface]
    others = [port for port in top.ports if not re.fullmatch(own, port)]
    inputs = [port for port in others if port not in top.outputs]
    clock, reset = (str(stated.get(role) or _guess(role, inputs, note)) for role in _ROLES)
    constants = _Constants(library, core, stated.get("parameters"))
    # With this setting, the usual LWC package makes `rst` asynchronous and active low.
    if (setting := constants.value("async_rstn")) is not None:
        is_low = bool(setting)
    else:
        is_low = any(reset in library.outlines[path].falling_edges for path in core.sources)
    level = "low" if is_low else usual_level(reset)
    keys: dict[str, object] = {"clock": clock, "reset": reset, "reset_active": level}
    if core.top.interface == "lwc":
        keys |= _shares(top, constants, stated, kat, note)
    spare = [port for port in inputs if port.lower() not in (clock.lower(), reset.lower())]
    if spare:
        keys["tie"] = {port: int(bool(re.fullmatch(_HIGH, port))) for port in spare}
        note(f"check `tie`: the inputs {', '.join(spare)} are spare, and their values are guesses.")
    if unread := [port for port in others if port in top.outputs]:
        keys["open"] = unread
        note(f"check `open`: the outputs {', '.join(unread)} are spare, so they are left open.")
    return keys


def _as_compiled(library: Library, core: Core) -> Unit:
    """The top without the ports that an `ifdef switches off."""
    if is_vhdl(core.top.path) or not re.search("`(if|include)", read_source(core.top.path)):
        return core.top.unit
    from aebench.catalog.verilog import compiled_module  # Late, since slang is slow to load.

    defines = {"SYNTHESIS": 1} | (core.project.defines if core.project else {})
    texts = [f"`define {name} {value}" for name, value in defines.items()]
    for path in (path for path in core.sources if not is_vhdl(path)):
        headers = [header for header, _ in library.includes(path, core.include_dirs)]
        texts += map(read_source, [*reversed(headers), path])
    return compiled_module("\n".join(texts), core.top.unit.name) or core.top.unit


def _guess(role: str, inputs: list[str], note: Note) -> str:
    ports = [port for port in inputs if re.search(_ROLES[role], port, re.IGNORECASE)]
    if len(ports) != 1:
        note(f"check `{role}`: the ports that look like it are {', '.join(ports) or 'none'}.")

    def doubt(port: str) -> tuple[bool, ...]:
        return bool(re.search(_CONTROL, port)), bool(re.search("(?i)cl(ea)?r", port))

    return min(ports, key=doubt, default=role)


class _Constants:
    """Those that are numbers or truth values, or that name such a constant."""

    def __init__(self, library: Library, core: Core, parameters: object) -> None:
        self._texts: dict[str, list[str]] = defaultdict(list)
        for name, value in parameters.items() if isinstance(parameters, dict) else ():
            self._texts[name.lower()].append(str(value).lower())
        for path in (core.top.path, *core.sources):
            for name, text in library.outlines[path].constants.items():
                self._texts[name].append(text)

    def value(self, *names: str) -> int | None:
        return next((value for name in names for value in self._values(name, {name})), None)

    def _values(self, name: str, seen: set[str]) -> Iterator[int]:
        for text in self._texts.get(name, ()):
            plain = {"true": "1", "false": "0"}.get(text, re.sub(r"^\d*'[bd]", "", text))
            other = re.split(r"\.|::", text)[-1]
            if re.fullmatch(r"[0-9]{1,9}", plain):
                yield int(plain)
            elif other not in seen:
                seen.add(other)
                yield from self._values(other, seen)


def _shares(
    top: Unit, constants: _Constants, stated: Mapping[str, object], kat: Path | None, note: Note
) -> dict[str, object]:
    is_random = "rdi_data" in top.ports
    shares = stated.get("shares") or constants.value("pdi_shares", "g_pdi_shares")
    if not shares and is_random:
        named = re.search(r"shared_?(\d{1,2})", kat.name) if kat else None
        shares = constants.value("num_shares", "shares", "n_shares") or (named and int(named[1]))
        if not shares:
            note("the core takes random bits. If its ports carry shares, add `shares`.")
    if not shares:
        return {}
    secret = stated.get("sdi_shares") or constants.value("sdi_shares", "g_sdi_shares") or shares
    keys = {"shares": shares} if shares != 1 else {}
    if keys and "shares" not in stated:
        note(f"check `shares`: the core seems to be masked, with {shares} shares.")
    return keys | ({"sdi_shares": secret} if secret != shares else {})
