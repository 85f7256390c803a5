"""Gives every net one driver that is always on, or says why that cannot be done."""

import re

from aebench.engine.workspace import Workspace
from aebench.errors import Message
from aebench.rtl.mending.circuit import Circuit, Net, nets_of, place_of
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
    for cell in (buffers := circuit.of_type("$tribuf", "$_TBUF_")).values():
        pins, circuit.is_changed = cell["connections"], True
        cell["type"], cell["parameters"] = "$mux", {"WIDTH": f"{len(pins['Y']):032b}"}
        cell["connections"] = {"A": ["z"] * len(pins["Y"]), "B": pins["A"]}
        cell["connections"] |= {"S": pins.get("EN") or pins["E"], "Y": pins["Y"]}
        cell["port_directions"] = dict.fromkeys("ABS", "input") | {"Y": "output"}
    drivers = circuit.drivers()
    multiplexers = {
        net: each
        for net, each in drivers.items()
        if all(cell["type"] in _MULTIPLEXERS for cell, _ in each)
    }
    for net, each in multiplexers.items():
        if each[1:] and all(ends := [_floating_ends(multiplexers, *at) for at in each]):
            for nets, position in (end for some in ends for end in some):
                nets[position] = "0"
            parts: list[Net] = [circuit.new_net() for _ in each]
            for (cell, position), part in zip(each, parts, strict=True):
                cell["connections"]["Y"][position] = part
            sizes = {"A_SIGNED": 0, "A_WIDTH": len(parts), "Y_WIDTH": 1}
            circuit.add("$reduce_or", sizes, each[0][0], A=parts, Y=[net])
    wired = (nets for cell in circuit.cells.values() for nets in cell["connections"].values())
    if any(
        "z" in nets for nets in (*wired, *(p["bits"] for p in circuit.module["ports"].values()))
    ):
        circuit.join({"z": "0"})
    places = dict.fromkeys(filter(None, map(place_of, buffers.values())))
    shown = ", ".join(list(places)[:_SHOWN])
    note = f"tri-state drivers are counted as plain gates, which give 0 while off ({shown})"
    return [Message(note)] if buffers else []


def _floating_ends(
    multiplexers: dict[Net, list[tuple[Json, int]]], cell: Json, position: int
) -> list[tuple[list[Net], int]]:
    """Where z enters a tree of multiplexers. In a nested one, the front end has made it x."""
    ends, seen, waiting = [], set(), [(cell, position)]
    while waiting:
        cell, position = waiting.pop()
        pins = cell["connections"]
        arms = range(position, len(pins["B"]), len(pins["Y"]))
        for nets, at in ((pins["A"], position), *((pins["B"], at) for at in arms)):
            if nets[at] in ("x", "z"):
                ends.append((nets, at))
            elif nets[at] not in seen:
                seen.add(nets[at])
                waiting += multiplexers.get(nets[at], [])
    return ends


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


def check_of_drivers(work: Workspace) -> list[str]:
    """Commands for `overridden_driver`. They hide the multiplexers, in whose loops `check` would
    spend minutes."""
    pins = "".join(f"  wire input {n} \\{pin}\n" for n, pin in enumerate("ABS", 1))
    boxes = {kind: f"aebench_{kind[1:]}" for kind in _MULTIPLEXERS}
    module = "attribute \\blackbox 1\nmodule \\{}\n{}  wire output 4 \\Y\nend\n"
    work.write("hidden.il", "".join(module.format(box, pins) for box in boxes.values()))
    return [
        "read_rtlil hidden.il",
        *(f"chtype -map {kind} {box}" for kind, box in boxes.items()),
        "check",
        *(f"chtype -map {box} {kind}" for kind, box in boxes.items()),
        *(f"delete ={box}" for box in boxes.values()),
    ]


def overridden_driver(log: str, module: Json) -> Message | None:
    """A constant or an input drives a net that something else does. `opt_clean` hides that."""
    ports = module["ports"].values()
    inputs = {net for port in ports if port["direction"] == "input" for net in port["bits"]}
    for found in re.finditer(_CONFLICT, log):
        name, index = re.findall(r"(?:\\([^\s:]+)(?: \[(\d+)\])?)?:$", found[0].split("\n")[0])[0]
        nets = module["netnames"].get(name, {}).get("bits", [])[int(index or 0) :][:1]
        if "constant" in found[0] or any(net in ("0", "1") or net in inputs for net in nets):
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
