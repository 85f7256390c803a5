"""Refuses storage that the method cannot time: it needs one clock edge, and one reset."""

import re
from collections.abc import Iterator
from typing import Any

from aebench.catalog.design import Rtl
from aebench.schema import suggestion

# A module or a cell of Yosys's `write_json`.
Json = dict[str, Any]

_ASYNCHRONOUS_PINS = ("ARST", "SET", "CLR", "ALOAD", "AD")


def broken_rule(module: Json, rtl: Rtl) -> str | None:
    for role, name in (("clock", rtl.clock), ("reset", rtl.reset)):
        if name not in module["ports"]:
            return (
                f"{rtl.top} has no port {name}.{suggestion(name, module['ports'])} "
                f"Set `{role}` in the manifest."
            )
    clock, reset = (module["ports"][name]["bits"] for name in (rtl.clock, rtl.reset))
    logic = [cell for cell in module["cells"].values() if not _stores(cell)]
    drivers = {bit: cell for cell in logic for bit in _bits(cell, "output")}
    for cell in logic:
        if clock[0] in _bits(cell, "input"):
            return f"the RTL uses {rtl.clock} as data ({_place(cell)})"
    for cell in filter(_stores, module["cells"].values()):
        pins = cell["connections"]
        asynchronous = [bit for pin in _ASYNCHRONOUS_PINS for bit in pins.get(pin, [])]
        if "CLK" not in pins:
            fault = "a latch"
        elif pins["CLK"] != clock:
            fault = f"a flip-flop that {rtl.clock} does not clock directly"
        elif not int(cell["parameters"]["CLK_POLARITY"], 2):
            fault = "a flip-flop on the falling edge"
        elif _origins(asynchronous, drivers) - set(reset):
            # No tool times the path through such a pin, so Fmax would be too high.
            fault = (
                f"a flip-flop that is set or cleared asynchronously, but not by {rtl.reset} alone"
            )
        elif clock[0] in pins.get("D", []):
            fault = f"a flip-flop that stores {rtl.clock}"
        else:
            continue
        return (
            f"the RTL has {fault}: {_name(module, cell)} ({_place(cell)})\n"
            "Only flip-flops on the rising edge of one clock, with one reset, can be measured."
        )
    return None


def _stores(cell: Json) -> bool:
    pins = cell["connections"]
    return "Q" in pins or (
        cell["type"].startswith("$mem") and isinstance(pins.get("CLK", "x")[0], int)
    )


def _bits(cell: Json, direction: str) -> Iterator[int]:
    for pin, bits in cell["connections"].items():
        if cell.get("port_directions", {}).get(pin) == direction:
            yield from (bit for bit in bits if isinstance(bit, int))


def _origins(bits: list[int | str], drivers: dict[int, Json]) -> set[int]:
    """The ports and flip-flop outputs that reach `bits` through logic."""
    seen: set[int] = set()
    frontier = [bit for bit in bits if isinstance(bit, int)]
    while frontier:
        if (bit := frontier.pop()) not in seen:
            seen.add(bit)
            frontier += _bits(drivers[bit], "input") if bit in drivers else ()
    return seen - drivers.keys()


def _name(module: Json, cell: Json) -> str:
    if "Q" not in cell["connections"]:
        return str(cell["parameters"]["MEMID"]).lstrip("\\")
    bit = cell["connections"]["Q"][0]
    names = [name for name, net in module["netnames"].items() if bit in net["bits"]]
    return str(min(names, key=lambda name: (name.startswith("$"), len(name))))


def _place(cell: Json) -> str:
    found = re.match(r".+?:\d+", cell["attributes"].get("src", ""))
    return found[0] if found else "no source line known"
