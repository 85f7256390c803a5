"""What the flow needs to know of each cell: area, pins and function."""

from aebench.engine.steps import File, Steps, step
from aebench.engine.workspace import Workspace
from aebench.errors import RequestError
from aebench.schema import Value
from aebench.targets.asic.netlist.boolean import parse
from aebench.targets.asic.netlist.liberty import Group
from aebench.targets.asic.pdk import Pdk

_PICOFARADS = {"pf": 1.0, "ff": 1e-3}


class FlipFlop(Value):
    """Its conditions are templates, as `Expression.template` gives them."""

    state: str
    inverted_state: str
    clock: str
    next_state: str
    clear: str | None
    preset: str | None


class Cell(Value):
    area_um2: float
    inputs: tuple[str, ...]
    outputs: dict[str, str]  # Each pin's function, as a template.
    flip_flop: FlipFlop | None
    is_plain: bool  # Logic or a flip-flop: no latch, tri-state or state table.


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
    def template(owner: Group, attribute: str) -> str:
        return parse(text).template() if (text := owner.text(attribute)) else ""

    flip_flop = None
    if ff := group.group("ff"):
        flip_flop = FlipFlop(
            state=ff.arguments[0],
            inverted_state=ff.arguments[1],
            clock=template(ff, "clocked_on"),
            next_state=template(ff, "next_state"),
            clear=template(ff, "clear") or None,
            preset=template(ff, "preset") or None,
        )
    outputs = pins(group, "output")
    unusual = any(group.group(kind) for kind in ("latch", "statetable", "bus", "bundle"))
    return Cell(
        area_um2=group.number("area"),
        inputs=tuple(pin.name for pin in pins(group, "input")),
        outputs={pin.name: template(pin, "function") for pin in outputs},
        flip_flop=flip_flop,
        is_plain=not unusual
        and all(p.text("function") and not p.text("three_state") for p in outputs),
    )
