"""Refuses RTL that the method cannot measure for its size, its ports or its cells."""

import re

from aebench.catalog.rtl import Rtl
from aebench.errors import Message
from aebench.rtl.cell_graph import bits_of, line_of, logic_drivers, origins
from aebench.rtl.yosys import Json
from aebench.schema import suggestion

MAX_PORT_BITS = 20_000
MAX_STATE_BITS = 200_000


def missing_port(module: Json, rtl: Rtl) -> Message | None:
    for role, name in (("clock", rtl.clock), ("reset", rtl.reset)):
        if name not in module["ports"]:
            return Message(
                f"{rtl.top} has no port {name}.{suggestion(name, module['ports'])} "
                f"Set `{role}` in the manifest."
            )
    return None


def broken_rule(module: Json) -> Message | None:
    """`module` is flat."""
    return _too_large(module) or _not_logic(module)


def reset_input(module: Json, instance: Json, rtl: Rtl) -> str:
    """The input of an `instance` in `module` that only the reset decides, or nothing.

    It may lie behind registers, such as those of a synchroniser.
    """
    cells = [cell for cell in module["cells"].values() if cell is not instance]
    everything = {net: cell for cell in cells for net in bits_of(cell, "output")}
    clock, reset = (set(module["ports"][port]["bits"]) for port in (rtl.clock, rtl.reset))
    found = (
        pin
        for drivers in (logic_drivers(cells), everything)
        for pin, bits in instance["connections"].items()
        if instance["port_directions"][pin] == "input" and origins(bits, drivers) - clock == reset
    )
    return next(found, "")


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
                f"the RTL has a black box: {name}, a {cell['type']} ({line_of(cell)})\n"
                "Every module needs its RTL. A memory does too, and becomes flip-flops."
            )
        if cell["type"] == "$tribuf" or any("z" in bits for bits in cell["connections"].values()):
            return Message(f"the RTL has a tri-state driver ({line_of(cell)}){one_way}")
    return None
