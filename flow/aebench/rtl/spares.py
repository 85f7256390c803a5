"""Removes the ports that the manifest ties or leaves open."""

from collections.abc import Iterator

from aebench.catalog.rtl import Rtl
from aebench.errors import RequestError
from aebench.rtl.mending.circuit import Circuit, Net, nets_of
from aebench.rtl.yosys import Json
from aebench.schema import suggestion

# By port: the constant bits of a tied input, from the lowest, and none for an open output.
Spares = dict[str, list[Net]]


def spares_of_top(rtl: Rtl, top: Json) -> Spares:
    named = [(written, value) for written, value in _named(rtl) if _port(top, written)]
    return dict(_spare(rtl, top, *each) for each in (named if rtl.harden else _named(rtl)))


def spares_of_inner(rtl: Rtl, wrapper: Json, instance: Json, inner: Json) -> Spares:
    """The ports of the hardened module that are named, or go only to spare ports."""
    outer, ports, pins = spares_of_top(rtl, wrapper), wrapper["ports"], instance["connections"]
    tied = {
        net: bit
        for name, bits in outer.items()
        for net, bit in zip(ports[name]["bits"], bits, strict=False)
    }
    left_open = {net for name, bits in outer.items() if not bits for net in ports[name]["bits"]}
    used = {net for cell in wrapper["cells"].values() for net in nets_of(cell, "input")}
    used |= {net for name, port in ports.items() if name not in outer for net in port["bits"]}
    spares: Spares = {}
    for pin, nets in pins.items():
        if instance["port_directions"][pin] == "input":
            if tied.keys() >= set(nets):
                spares[pin] = [tied[net] for net in nets]
        elif left_open.intersection(nets) and not used.intersection(nets):
            spares[pin] = []
    for written, value in _named(rtl):
        if not _port(wrapper, written):
            pin, bits = _spare(rtl, inner, written, value)
            given = [tied.get(net, net) for net in pins.get(pin, [])]
            if bits and given != bits:
                raise RequestError(
                    f"`tie` sets {written} to {value}, but {rtl.top} gives it something else."
                )
            if not bits and used.intersection(given):
                raise RequestError(f"`open` names {written}, but {rtl.top} uses it.")
            spares[pin] = bits
    return spares


def remove_ports(circuit: Circuit, spares: Spares) -> None:
    for name, bits in spares.items():
        port = circuit.module["ports"].pop(name)
        circuit.join(dict(zip(port["bits"], bits, strict=False)))
    for module in circuit.design["modules"].values():
        for cell in module["cells"].values():
            for name in spares if cell["type"] == circuit.top else ():
                cell["connections"].pop(name, None)


def _named(rtl: Rtl) -> Iterator[tuple[str, int | None]]:
    yield from (rtl.tie or {}).items()
    yield from ((name, None) for name in rtl.open or ())


def _port(module: Json, written: str) -> str | None:
    """VHDL ignores case, so its ports may be spelt otherwise."""
    alike = [name for name in module["ports"] if name.lower() == written.lower()]
    return written if written in alike else next(iter(alike), None)


def _spare(rtl: Rtl, module: Json, written: str, value: int | None) -> tuple[str, list[Net]]:
    key, other = ("open", "tie") if value is None else ("tie", "open")
    if (name := _port(module, written)) is None:
        owners = " or ".join(filter(None, (rtl.top, rtl.harden)))
        raise RequestError(
            f"`{key}` names {written}, which is no port of {owners}."
            f"{suggestion(written, module['ports'])}"
        )
    direction, width = module["ports"][name]["direction"], len(module["ports"][name]["bits"])
    if name in (rtl.clock, rtl.reset):
        raise RequestError(f"`{key}` names {written}, which is the clock or the reset.")
    if direction == ("input" if value is None else "output"):
        raise RequestError(f"`{key}` names {written}, an {direction}. Move it to `{other}`.")
    if value is not None and value >> width:
        raise RequestError(f"`tie` sets {written} to {value}, but it is a {width}-bit port.")
    return name, [] if value is None else list(reversed(f"{value:0{width}b}"))
