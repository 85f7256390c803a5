"""Places and routes a mapped netlist on an ECP5 with nextpnr, and reads its timing."""

import json
from collections.abc import Iterator
from itertools import count

from aebench.engine.steps import File, step
from aebench.engine.workspace import Workspace
from aebench.errors import DesignError, Message
from aebench.record import PathPoint
from aebench.rtl.yosys import Json
from aebench.schema import Value
from aebench.targets.fpga.cells import Net, highest_net
from aebench.targets.fpga.mapping import read_module, write_module
from aebench.targets.fpga.technology import Part

REPORT = "timing.json"

_LOG = "nextpnr.log"
_PORT = "aebench_port."  # What the names of the registers on the ports begin with.
_CLOCK_PINS = ("CLK", "CLKA", "CLKB")
_AIM_MHZ = 200  # Paths are weighted against the worst one, whether or not the aim is met.


class Routed(Value):
    period_ns: float
    slices: int
    critical_path: tuple[PathPoint, ...]


@step("Place and route", tools=["nextpnr-ecp5"])
def route(work: Workspace, netlist: File, top: str, clock: str, part: Part, seed: int) -> Routed:
    """Gives nextpnr's report as the file REPORT."""
    module = read_module(netlist)
    _check_clocks(module, clock)
    write_module(work, "placing.json", top, with_port_registers(module, clock))
    command = ["nextpnr-ecp5", f"--{part.device}", "--package", part.package]
    command += ["--speed", str(part.speed), "--out-of-context", "--seed", str(seed)]
    command += ["--freq", str(_AIM_MHZ), "--timing-allow-fail", "--json", "placing.json"]
    outcome = work.attempt([*command, "--report", REPORT, "--write", "routed.json"], _LOG)
    if outcome.status:
        errors = [line for line in work.read(_LOG).splitlines() if line.startswith("ERROR")]
        raise work.failure(Message("\n".join([f"nextpnr {outcome.describe()}", *errors[:2]])), _LOG)
    cells = read_module(File.at(work.folder / "routed.json"))["cells"]
    for name in ("placing.json", "routed.json"):
        (work.folder / name).unlink()

    report = json.loads(work.read(REPORT))
    if len(report["fmax"]) != 1:
        raise work.failure(f"nextpnr has timed {len(report['fmax'])} clocks, not one", _LOG)
    ((net, timing),) = report["fmax"].items()
    paths = [
        p for p in report["critical_paths"] if p["from"].endswith(net) and p["to"].endswith(net)
    ]
    places = (c["attributes"]["NEXTPNR_BEL"] for n, c in cells.items() if not n.startswith(_PORT))
    return Routed(
        period_ns=1000 / timing["achieved"],
        slices=len({place.partition(".")[0] for place in places if "/SLICE" in place}),
        critical_path=tuple(_points(max(paths, key=_period_ns), cells)),
    )


def _check_clocks(module: Json, clock: str) -> None:
    for name, cell in module["cells"].items():
        for pin in _CLOCK_PINS:
            nets = cell["connections"].get(pin, "0")
            if nets != module["ports"][clock]["bits"] and isinstance(nets[0], int):
                raise DesignError(
                    f"the clock of {name} passes a gate, and nextpnr cannot time the skew of that."
                    "\nUse an enable in the gate's place, or `--stage synth` for the counts alone."
                )


def with_port_registers(module: Json, clock: str) -> Json:
    """Out of context, nextpnr times no path that begins or ends at a port."""
    cells, ports, nets = dict(module["cells"]), {}, count(highest_net(module) + 1)

    def registered(name: str, inner: Net, direction: str) -> Net:
        if not isinstance(inner, int):
            return inner
        outer = next(nets)
        data, q = (outer, inner) if direction == "input" else (inner, outer)
        cells[_PORT + name] = {
            "type": "TRELLIS_FF",
            "parameters": {"GSR": "DISABLED", "CEMUX": "1 ", "CLKMUX": "CLK", "REGSET": "RESET"},
            "port_directions": {"CLK": "input", "DI": "input", "Q": "output"},
            "connections": {"CLK": module["ports"][clock]["bits"], "DI": [data], "Q": [q]},
        }
        return outer

    for name, port in module["ports"].items():
        bits = [
            net if name == clock else registered(f"{name}[{index}]", net, port["direction"])
            for index, net in enumerate(port["bits"])
        ]
        ports[name] = port | {"bits": bits}
    return module | {"ports": ports, "cells": cells}


def _period_ns(path: Json) -> float:
    """A path between the two edges of the clock has half a period."""
    delay: float = sum(segment["delay"] for segment in path["path"])
    return delay if path["from"] == path["to"] else 2 * delay


def _points(path: Json, cells: Json) -> Iterator[PathPoint]:
    arrival = 0.0
    for segment in path["path"]:
        arrival += segment["delay"]
        if segment["type"] != "routing":
            name, pin = segment["to"]["cell"], segment["to"]["port"]
            shown = name.removeprefix(_PORT) if name.startswith(_PORT) else f"{name}/{pin}"
            yield PathPoint(pin=shown, cell=cells[name]["type"], arrival_ns=round(arrival, 3))
