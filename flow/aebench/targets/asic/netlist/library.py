"""What the flow needs to know of each cell: area, pins and function."""

from typing import Literal

from aebench.engine.steps import File, Steps, step
from aebench.engine.workspace import Workspace
from aebench.errors import RequestError
from aebench.schema import Value
from aebench.targets.asic.netlist.boolean import parse, truth_of
from aebench.targets.asic.netlist.liberty import Group
from aebench.targets.asic.pdk import Pdk

_PICOFARADS = {"pf": 1.0, "ff": 1e-3}

StorageKind = Literal["flip-flop", "latch", "clock gate"]
_STORAGE_GROUPS: dict[str, tuple[StorageKind, str, str]] = {
    "ff": ("flip-flop", "clocked_on", "next_state"),
    "latch": ("latch", "enable", "data_in"),
}
# A latch that is open while the clock is low, and an AND.
_CLOCK_GATES = ("latch_posedge", "latch_posedge_precontrol")


class Storage(Value):
    """Its conditions are templates, as `Expression.template` gives them."""

    kind: StorageKind
    state: str
    inverted_state: str
    clock: str  # A flip-flop stores as this becomes true, and a latch is open while it is.
    next_state: str
    clear: str | None = None
    preset: str | None = None

    @property
    def clock_pin(self) -> str:
        return self.clock.strip("(~{})")

    @property
    def is_active_low(self) -> bool:
        return "~" in self.clock


class Cell(Value):
    area_um2: float
    inputs: tuple[str, ...]
    outputs: dict[str, str]  # Each pin's function, as a template.
    storage: Storage | None
    is_plain: bool  # Its function is known: it has no tri-state, bus or state table.

    @property
    def kind(self) -> StorageKind | Literal["logic"]:
        return self.storage.kind if self.storage else "logic"

    @property
    def truth(self) -> int | None:
        """Of logic with one output, over its inputs in their order."""
        if self.storage or not self.is_plain or len(self.outputs) != 1:
            return None
        (function,) = self.outputs.values()
        return truth_of(function.format_map({pin: pin for pin in self.inputs}), self.inputs)


class Library(Value):
    cells: dict[str, Cell]
    gate_equivalent_um2: float
    capacitance_unit_pf: float
    wire_load: str
    output_load_pf: float  # Four inputs of the smallest NAND.


def read_library(steps: Steps, pdk: Pdk) -> Library:
    return _read(steps, pdk.liberty["typical"], pdk.technology.nand, pdk.technology.driver).value


def pins(cell: Group, direction: str) -> list[Group]:
    return [pin for pin in cell.groups("pin") if pin.text("direction") == direction]


@step("Read the cell library", tools=["libparse"])
def _read(work: Workspace, liberty: File, nand: str, driver: str) -> Library:
    root = Group.read(liberty.path)
    groups = {group.name: group for group in root.groups("cell")}
    unit = root.group("capacitive_load_unit")
    if unit is None or root.text("time_unit") != "1ns":
        raise RequestError(
            f"the library {root.name} must give its capacitance unit, and time in ns."
        )
    for name in (nand, driver):
        if name not in groups:
            raise RequestError(f"the library {root.name} has no cell {name}.")
    unit_pf = float(unit.arguments[0]) * _PICOFARADS[unit.arguments[1].lower()]
    nand_loads = [pin.number("capacitance") for pin in pins(groups[nand], "input")]
    return Library(
        cells={name: _cell(group) for name, group in groups.items()},
        gate_equivalent_um2=groups[nand].number("area"),
        capacitance_unit_pf=unit_pf,
        wire_load=root.text("default_wire_load"),
        output_load_pf=4 * unit_pf * sum(nand_loads) / len(nand_loads),
    )


def _cell(group: Group) -> Cell:
    outputs, storage = pins(group, "output"), _storage(group)
    functions = {pin.name: _template(pin, "function") for pin in outputs}
    if storage and storage.kind == "clock gate":
        functions = dict.fromkeys(functions, f"(~{storage.clock} & {{{storage.state}}})")
    unusual = ["bus", "bundle", *([] if storage else ["latch", "statetable"])]
    return Cell(
        area_um2=group.number("area"),
        inputs=tuple(pin.name for pin in pins(group, "input")),
        outputs=functions,
        storage=storage,
        is_plain=all(functions.values())
        and not any(group.group(kind) for kind in unusual)
        and not any(pin.text("three_state") for pin in outputs),
    )


def _storage(cell: Group) -> Storage | None:
    if cell.text("clock_gating_integrated_cell") in _CLOCK_GATES:
        clock, enable, test = (
            [f"{{{pin.name}}}" for pin in pins(cell, "input") if pin.text(f"clock_gate_{role}_pin")]
            for role in ("clock", "enable", "test")
        )
        return Storage(
            kind="clock gate",
            state="IQ",
            inverted_state="IQN",
            clock=f"(~{clock[0]})",
            next_state=f"({' | '.join(enable + test)})",
        )
    for name, (kind, clock_name, data_name) in _STORAGE_GROUPS.items():
        if (group := cell.group(name)) and group.text(clock_name):
            return Storage(
                kind=kind,
                state=group.arguments[0],
                inverted_state=group.arguments[1],
                clock=_template(group, clock_name),
                next_state=_template(group, data_name),
                clear=_template(group, "clear") or None,
                preset=_template(group, "preset") or None,
            )
    return None


def _template(owner: Group, attribute: str) -> str:
    return parse(text).template() if (text := owner.text(attribute)) else ""
