"""Refuses RTL that the method cannot measure: it needs one clock edge, one reset, plain logic."""

import re
from collections.abc import Iterator, Sequence

from aebench.catalog.rtl import Rtl
from aebench.errors import Message
from aebench.rtl.yosys import Json
from aebench.schema import suggestion

MAX_PORT_BITS = 20_000
MAX_STATE_BITS = 200_000

_ASYNCHRONOUS_PINS = ("ARST", "SET", "CLR", "ALOAD", "AD")


def missing_port(module: Json, rtl: Rtl) -> Message | None:
    for role, name in (("clock", rtl.clock), ("reset", rtl.reset)):
        if name not in module["ports"]:
            return Message(
                f"{rtl.top} has no port {name}.{suggestion(name, module['ports'])} "
                f"Set `{role}` in the manifest."
            )
    return None


def broken_rule(module: Json, clock: str, resets: Sequence[str]) -> Message | None:
    """`module` is flat. `clock` and `resets` are among its ports."""
    return _too_large(module) or _not_logic(module) or _untimed_storage(module, clock, resets)


def inputs_that_follow(module: Json, instance: Json, port: str) -> list[str]:
    """The inputs of an `instance` in `module` that depend on nothing but `port`."""
    drivers = _drivers([cell for cell in module["cells"].values() if cell is not instance])
    return [
        pin
        for pin, bits in instance["connections"].items()
        if instance["port_directions"][pin] == "input"
        and _origins(bits, drivers) <= set(module["ports"][port]["bits"])
    ]


def _too_large(module: Json) -> Message | None:
    state = sum(len(cell["connections"].get("Q", [])) for cell in module["cells"].values())
    state += sum(memory["width"] * memory["size"] for memory in module.get("memories", {}).values())
    pins = sum(len(port["bits"]) for port in module["ports"].values())
    for count, limit, what in (
        (state, MAX_STATE_BITS, Message("bits of flip-flops and memories")),
        (pins, MAX_PORT_BITS, Message("pins")),
    ):
        if count > limit:
            return Message(
                f"the RTL is too large: it has {count:,} {what}, and the limit is {limit:,}"
            )
    return None


def _not_logic(module: Json) -> Message | None:
    one_way = Message("\nOnly signals with one driver that is always on can be measured.")
    for name, port in module["ports"].items():
        if port["direction"] == "inout" or "z" in port["bits"]:
            return Message(f"the RTL has a tri-state port: {name}{one_way}")
        # These would need escapes, or clash with the names in the netlists.
        if not re.fullmatch(r"[A-Za-z_]\w*", name) or re.fullmatch(r"([ngq]|cell)\d+", name):
            return Message(f"a netlist cannot have a port named {name}; rename it")
    for name, cell in module["cells"].items():
        if not cell["type"].startswith("$"):
            return Message(
                f"the RTL has a black box: {name}, a {cell['type']} ({_place(cell)})\n"
                "Every module needs its RTL. A memory does too, and becomes flip-flops."
            )
        if cell["type"] == "$tribuf" or any("z" in bits for bits in cell["connections"].values()):
            return Message(f"the RTL has a tri-state driver ({_place(cell)}){one_way}")
    return None


def _untimed_storage(module: Json, clock_port: str, resets: Sequence[str]) -> Message | None:
    clock = module["ports"][clock_port]["bits"]
    reset = {bit for name in resets for bit in module["ports"][name]["bits"]}
    logic = [cell for cell in module["cells"].values() if not _stores(cell)]
    drivers = _drivers(logic)
    for cell in filter(_stores, module["cells"].values()):
        pins = cell["connections"]
        asynchronous = [bit for pin in _ASYNCHRONOUS_PINS for bit in pins.get(pin, [])]
        if "CLK" not in pins:
            fault = Message("a latch")
        elif pins["CLK"] != clock:
            fault = Message(
                f"a second or gated clock, on a flip-flop that {clock_port} does not clock directly"
            )
        elif not int(cell["parameters"]["CLK_POLARITY"], 2):
            fault = Message("a flip-flop on the falling edge")
        elif _origins(asynchronous, drivers) - reset:
            # No tool times the path through such a pin, so Fmax would be too high.
            alone = Message(" or ".join(resets) or "the reset")
            fault = Message(
                f"a flip-flop that is set or cleared asynchronously, but not by {alone} alone"
            )
        elif clock[0] in pins.get("D", []):
            fault = Message(f"a flip-flop that stores {clock_port}")
        else:
            continue
        return Message(
            f"the RTL has {fault}: {_name(module, cell)} ({_place(cell)})\n"
            "Only flip-flops on the rising edge of one clock, with one reset, can be measured."
        )
    for cell in logic:
        if clock[0] in _bits(cell, "input"):
            return Message(f"the RTL uses {clock_port} as data ({_place(cell)})")
    return None


def _drivers(cells: list[Json]) -> dict[int, Json]:
    return {bit: cell for cell in cells if not _stores(cell) for bit in _bits(cell, "output")}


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
