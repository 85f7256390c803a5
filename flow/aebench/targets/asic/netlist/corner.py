"""The operating conditions that a Liberty file states."""

from aebench.engine.steps import File, step
from aebench.engine.workspace import Workspace
from aebench.errors import RequestError
from aebench.record import Corner
from aebench.targets.asic.netlist.liberty import Group

_PER_VOLT = {"1v": 1, "100mv": 10, "10mv": 100, "1mv": 1000}


@step("Read a corner's conditions", tools=["libparse"])
def read_corner(work: Workspace, liberty: File) -> Corner:
    """Its default conditions, or else its nominal ones under the library's own name."""
    root = Group.read(liberty.path)
    default = root.group("operating_conditions", root.text("default_operating_conditions"))

    def stated(quantity: str) -> float | None:
        text = (default and default.text(quantity)) or root.text(f"nom_{quantity}")
        return float(text) if text else None

    unit, voltage = root.text("voltage_unit") or "1V", stated("voltage")
    if unit.lower() not in _PER_VOLT:
        raise RequestError(f"the library {root.name} has the unknown voltage unit {unit}.")
    return Corner(
        name=(default or root).name,
        voltage_v=voltage and voltage / _PER_VOLT[unit.lower()],
        temperature_c=stated("temperature"),
    )
