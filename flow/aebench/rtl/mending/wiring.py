"""Gives every net one driver that is always on, or says why that cannot be done."""

import re

from aebench.errors import Message
from aebench.rtl.mending.circuit import Circuit, Net, choices_of, nets_of, place_of
from aebench.rtl.yosys import Json

_SHOWN = 4
_CONFLICT = r"(?m)^Warning: (multiple conflicting drivers|Drivers conflicting).*(\n    .*)*"
# Whether such a loop is ever closed depends on the clock: rtl/clocking.py decides.
_LOOP_THROUGH_REGISTER = (
    r"(?m)^Warning: found logic loop.*(?=(\n    .*)*?\n    cell \S+ \(\$\w*(latch|ff))(\n    .*)*"
)
_MULTIPLEXERS = ("$mux", "$pmux")


def drive_floating_nets(circuit: Circuit) -> list[Message]:
    """A tri-state driver that is off gives 0, and a bus is the OR of its drivers."""
    for cell in (buffers := circuit.of_type("$tribuf")).values():
        pins = cell["connections"]
        cell["type"] = "$mux"
        cell["connections"] = {"A": ["z"] * len(pins["Y"]), "B": pins["A"]}
        cell["connections"] |= {"S": pins["EN"], "Y": pins["Y"]}
        cell["port_directions"] = dict.fromkeys("ABS", "input") | {"Y": "output"}
    drivers = circuit.drivers()
    floating: set[Net] = {"z"}
    multiplexed = {
        net: each
        for net, each in drivers.items()
        if all(cell["type"] in _MULTIPLEXERS for cell, _ in each)
    }
    while more := [
        net
        for net, each in multiplexed.items()
        if net not in floating and all(floating.intersection(choices_of(*at)) for at in each)
    ]:
        floating.update(more)
    for net in sorted(floating - {"z"}):
        if len(drivers[net]) > 1:
            parts: list[Net] = [circuit.new_net() for _ in drivers[net]]
            for (cell, position), part in zip(drivers[net], parts, strict=True):
                cell["connections"]["Y"][position] = part
            sizes = {"A_SIGNED": 0, "A_WIDTH": len(parts), "Y_WIDTH": 1}
            circuit.add("$reduce_or", sizes, drivers[net][0][0], A=parts, Y=[net])
    circuit.join({"z": "0"})
    places = dict.fromkeys(filter(None, map(place_of, buffers.values())))
    shown = ", ".join(list(places)[:_SHOWN])
    note = f"tri-state drivers are counted as plain gates, which give 0 while off ({shown})"
    return [Message(note)] if buffers else []


def ground_undriven_nets(circuit: Circuit) -> list[Message]:
    ports = circuit.module["ports"].values()
    driven = {net for port in ports if port["direction"] != "output" for net in port["bits"]}
    used = {net for port in ports for net in port["bits"]}
    for cell in circuit.cells.values():
        inputs = set(nets_of(cell, "input"))
        used |= inputs
        driven |= {net for nets in cell["connections"].values() for net in nets} - inputs
        driven.update(nets_of(cell, "output"))
    undriven = [net for net in used - driven if isinstance(net, int)]
    names = circuit.named(undriven)
    circuit.join(dict.fromkeys(undriven, "0"))
    note = f"these signals have bits that nothing drives, which are tied to 0: {_listed(names)}"
    return [Message(note)] if names else []


def overridden_driver(log: str, module: Json) -> Message | None:
    """A constant or a port drives a net that something else does. `opt_clean` hides that."""
    for found in re.finditer(_CONFLICT, log):
        if "constant" in found[0] or "module input" in found[0]:
            return _conflict(found[0], module)
    return None


def _conflict(warning: str, module: Json) -> Message:
    head, _, drivers = warning.partition("\n")
    cells = (module["cells"].get(name) for name in re.findall(r"of cell (\S+)", drivers))
    lines = dict.fromkeys(filter(None, (place_of(cell) for cell in cells if cell)))
    names = re.findall(r"\\([^\s:]+)", head)
    wires = module["netnames"]
    places = {name: place_of(wires[name]) if name in wires else None for name in names}
    where = f", driven at {', '.join(lines)}" if lines else ""
    return Message(
        f"the RTL has a signal with several drivers: {_listed(places)}{where}\n"
        "Assign it in one block, or choose among its drivers with a multiplexer."
    )


def wiring_fault(findings: str, circuit: Circuit) -> Message | None:
    """What Yosys's `check` has found in `circuit`."""
    findings = re.sub(_LOOP_THROUGH_REGISTER, "", findings)
    if found := re.search(_CONFLICT, findings):
        return _conflict(found[0], circuit.module)
    if found := re.search(r"(?m)^Warning: found logic loop.*(\n    .*)*", findings):
        names = list(dict.fromkeys(re.findall(r"wire \\(\S+)", found[0])))
        lines = list(dict.fromkeys(re.findall(r"source: (.+?:\d+)", found[0])))
        return Message(
            f"the RTL has a combinational loop: {', '.join(names[:_SHOWN])} "
            f"({', '.join(lines[:_SHOWN]) or 'no source line known'})\n"
            "A loop has no delay that can be timed. Break it, or put a register in it."
        )
    warnings = re.findall(r"(?m)^Warning: (.*)", findings)[:_SHOWN]
    return Message("\n".join(["the RTL fails Yosys's check", *warnings])) if warnings else None


def _listed(places: dict[str, str | None]) -> str:
    shown = [f"{name} ({place})" if place else name for name, place in places.items()]
    return ", ".join(shown[:_SHOWN]) + (f" and {len(shown) - _SHOWN} more" * bool(shown[_SHOWN:]))
