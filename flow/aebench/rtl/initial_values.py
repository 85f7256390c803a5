"""Finds the flip-flops that have an initial value and no reset, which silicon starts at random."""

from aebench.catalog.rtl import Rtl
from aebench.engine.workspace import Workspace
from aebench.errors import Message
from aebench.rtl.mending.circuit import place_of
from aebench.rtl.yosys import Json, attempt_yosys, take_module

_LIST = "initialised.txt"
LIST_INITIALISED = f"select -write {_LIST} a:init"  # While the design still has the values.

_RESET_CYCLES = 8  # As the host's.
_MOST_NAMED = 12


def never_reset(work: Workspace, rtl: Rtl, file: str) -> Message | None:
    """Names those that the reset leaves unknown in the RTLIL `file`, the narrowest first."""
    names = [_flat(*line.split("/", 1)) for line in work.read(_LIST).splitlines()]
    if not names:
        return None
    reset = f"-reset{'n' * (rtl.reset_active == 'low')} {rtl.reset} -rstlen {_RESET_CYCLES + 1}"
    simulate = f"sim -q -w -clock {rtl.clock} {reset} -n {_RESET_CYCLES}"
    if attempt_yosys(
        work, "reset", [f"read_rtlil {file}", simulate, "write_json reset.json"]
    ).status:
        return None  # This only explains a failure, so it must not cause one.
    module = take_module(work, "reset.json", rtl.top)
    wires, unknown = module["netnames"], _unknown_state(module)
    found = [name for name in names if name in wires and unknown.intersection(wires[name]["bits"])]
    if not found:
        return None
    found.sort(key=lambda name: (len(wires[name]["bits"]), name))
    lines = [f"  {_described(wires, name)}" for name in found[:_MOST_NAMED]]
    lines += [f"  and {len(found) - _MOST_NAMED} wider ones"] * (len(found) > _MOST_NAMED)
    head = Message(
        "These registers have an initial value and no reset. An ASIC has no initial values, so "
        "reset any that the core reads before it writes them:"
    )
    return Message("\n".join([head, *lines]))


def _flat(module: str, wire: str) -> str:
    """An instance that is kept apart has a module named `MODULE$TOP.PATH`."""
    return ".".join([*module.partition("$")[2].split(".")[1:], wire])


def _unknown_state(module: Json) -> set[int]:
    stored = {net for cell in module["cells"].values() for net in cell["connections"].get("Q", ())}
    return stored - {
        net
        for wire in module["netnames"].values()
        for net, value in zip(wire["bits"], wire["attributes"].get("init", "")[::-1], strict=False)
        if value in "01"
    }


def _described(wires: Json, name: str) -> str:
    """The register of a VHDL signal has that signal's name, and `_q`."""
    signal = name.removesuffix("_q")
    shown = signal if signal in wires and wires[signal]["bits"] == wires[name]["bits"] else name
    return f"{shown} ({place_of(wires[shown]) or place_of(wires[name])})"
