"""The ports of the top module, and what becomes of those that its interface does not have."""

from collections.abc import Mapping

from aebench.errors import Message
from aebench.rtl.yosys import Json
from aebench.schema import Value


class Port(Value):
    direction: str
    width: int
    is_used: bool = True  # An input that drives nothing is not.


def ports_of(module: Json) -> dict[str, Port]:
    ports, cells = module["ports"], module["cells"].values()
    used = {net for cell in cells for nets in cell["connections"].values() for net in nets}
    used |= {net for port in ports.values() if port["direction"] != "input" for net in port["bits"]}
    return {
        name: Port(
            direction=port["direction"],
            width=len(port["bits"]),
            is_used=not used.isdisjoint(port["bits"]),
        )
        for name, port in ports.items()
    }


def judge_spare_ports(spares: Mapping[str, Port]) -> tuple[list[Message], tuple[Message, ...]]:
    """The faults, and the notes."""
    outputs = [name for name, port in spares.items() if port.direction == "output"]
    idle = [name for name, port in spares.items() if not port.is_used]
    faults = [
        Message(
            f"{name} is not one of its ports, and drives logic. "
            f"Give it a value in the manifest, such as tie = {{ {name} = 0 }}"
        )
        for name in spares
        if name not in (*outputs, *idle)
    ]
    notes = []
    if outputs:
        listed = ", ".join(f'"{name}"' for name in outputs)
        notes.append(
            Message(f"spare outputs are counted, with their logic; open = [{listed}] removes them")
        )
    if idle:
        notes.append(Message(f"spare inputs drive nothing, and are ignored: {', '.join(idle)}"))
    return faults, tuple(notes)
