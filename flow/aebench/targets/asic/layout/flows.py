"""Our LibreLane steps, and the flows: short ones, so that each can be cached."""

from decimal import Decimal
from pathlib import Path
from typing import Any

from librelane.common import Path as ConfigPath
from librelane.config import Variable
from librelane.flows import SequentialFlow
from librelane.steps import KLayout, Magic, Netgen, OpenROAD

from aebench.errors import Message

_TCL = Path(__file__).parent / "tcl"
_WIRES = [
    Variable("AEBENCH_WIRE_RESISTANCE", Decimal, Message("Of an estimated wire."), units="kΩ/µm"),
    Variable("AEBENCH_WIRE_CAPACITANCE", Decimal, Message("Of an estimated wire."), units="pF/µm"),
]
_SEED = Variable("AEBENCH_SEED", int, Message("Seed of the random choices."), default=1)
_LATENCY_SCRIPT = Variable(
    "AEBENCH_LATENCY_SCRIPT", ConfigPath, Message("Aligns the ports with the tree.")
)


class Placement(OpenROAD.GlobalPlacement):
    """Global placement of cells and ports, with a seed."""

    id = "Aebench.Placement"
    name = "Placement"
    config_vars = [
        *OpenROAD.GlobalPlacement.config_vars,
        *(v for v in OpenROAD.IOPlacement.config_vars if v.name.startswith("IO_PIN_")),
        _SEED,
        Variable(
            "AEBENCH_PIN_PITCH", Decimal, Message("Least distance between ports."), units="µm"
        ),
    ]

    def get_script_path(self) -> str:
        return str(_TCL / "place.tcl")


class Positions(OpenROAD.DetailedPlacement):
    """Takes over a placement that was made elsewhere."""

    id = "Aebench.Positions"
    name = "Positions"
    config_vars = [
        *OpenROAD.DetailedPlacement.config_vars,
        Variable("AEBENCH_POSITIONS", ConfigPath, Message("The cells' centres.")),
        Variable("AEBENCH_PORTS", ConfigPath, Message("The ports' layers and shapes.")),
    ]

    def get_script_path(self) -> str:
        return str(_TCL / "positions.tcl")


class ClockTree(OpenROAD.CTS):
    """A clock tree with as many levels before every register."""

    id = "Aebench.ClockTree"
    name = "Clock Tree"

    def get_script_path(self) -> str:
        return str(_TCL / "clock_tree.tcl")


class HoldRepair(OpenROAD.DetailedPlacement):
    """Hold repair alone, since set-up is the optimiser's job."""

    id = "Aebench.HoldRepair"
    name = "Hold Repair"
    config_vars = [
        *OpenROAD.DetailedPlacement.config_vars,
        *_WIRES,
        Variable("AEBENCH_HOLD_MARGIN", Decimal, Message("Hold slack to aim for."), units="ns"),
        _LATENCY_SCRIPT,
    ]

    def get_script_path(self) -> str:
        return str(_TCL / "hold_typical.tcl")


class SlowHoldRepair(HoldRepair):
    """The same in the slow corner, where removal times and slews are longest; it repairs those."""

    id = "Aebench.SlowHoldRepair"
    name = "Slow Hold Repair"
    config_vars = [
        *HoldRepair.config_vars,
        Variable("AEBENCH_SLOW_CORNER", str, Message("One of STA_CORNERS.")),
        Variable(
            "AEBENCH_SLOW_HOLD_MARGIN", Decimal, Message("Hold slack to aim for."), units="ns"
        ),
        Variable("AEBENCH_LIMIT_MARGIN", int, Message("Below slew and load limits."), units="%"),
        Variable("AEBENCH_PORT_DRIVER", str, Message("The cell that drives each input.")),
    ]

    def get_script_path(self) -> str:
        return str(_TCL / "hold_slow.tcl")

    def run(self, state_in: Any, **kwargs: Any) -> Any:
        return super().run(state_in, corners=[self.config["AEBENCH_SLOW_CORNER"]], **kwargs)


class Routing(OpenROAD.DetailedPlacement):
    """Detailed routing by our own router."""

    id = "Aebench.Routing"
    name = "Routing"
    config_vars = [
        *OpenROAD.DetailedPlacement.config_vars,
        *_WIRES,
        _SEED,
        _LATENCY_SCRIPT,
        Variable("AEBENCH_ROUTER", ConfigPath, Message("The program.")),
        Variable("AEBENCH_PERIOD", Decimal, Message("That of the constraints."), units="ns"),
        Variable("AEBENCH_METALS", str, Message("Each one's name, thickness and capacitances.")),
        Variable("AEBENCH_VIA_CAPACITANCE", Decimal, Message("Of any via."), units="fF"),
        Variable("AEBENCH_ANTENNA_RATIOS", str, Message("Without and with diffusion.")),
    ]

    def get_script_path(self) -> str:
        return str(_TCL / "route.tcl")


_FLOOR = [OpenROAD.Floorplan, OpenROAD.TapEndcapInsertion, OpenROAD.GeneratePDN]
_STEPS = {
    "place": [*_FLOOR, Placement],
    "take_positions": [*_FLOOR, Positions],
    "clock_tree": [ClockTree, SlowHoldRepair, HoldRepair],
    "route": [Routing],
    "finish": [OpenROAD.CheckAntennas, OpenROAD.FillInsertion, OpenROAD.RCX],
    "stream_out": [KLayout.StreamOut],
    "drc": [Magic.DRC],
    "lvs": [Magic.SpiceExtraction, Netgen.LVS],
}


def settings_of(*flows: str) -> set[str]:
    """The names of the settings that these flows take, or with no argument that any does."""
    steps = [step for flow in flows or _STEPS for step in _STEPS[flow]]
    return {variable.name for step in steps for variable in step.get_all_config_variables()}


def flow_named(name: str) -> type[SequentialFlow]:
    return type(name, (SequentialFlow,), {"Steps": _STEPS[name]})
