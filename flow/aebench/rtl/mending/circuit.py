"""A module of Yosys's JSON that can be edited bit by bit."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import count

from aebench.engine.workspace import Workspace
from aebench.rtl.yosys import Json, run_yosys

Net = int | str  # A number, or "0", "1", "x" or "z".

OWNER = "aebench_module"  # The attribute that names the module in which a cell was written.


class Circuit:
    def __init__(self, design: Json, top: str) -> None:
        self.design, self.top = design, top
        self.module: Json = design["modules"][top]
        self.cells: dict[str, Json] = self.module["cells"]
        nets = (net for wire in self.module["netnames"].values() for net in wire["bits"])
        self._nets = count(1 + max(net for net in (1, *nets) if isinstance(net, int)))
        self._made: dict[str, Net] = {}
        self.is_changed = False

    @classmethod
    def read(cls, work: Workspace, file: str, top: str) -> "Circuit":
        run_yosys(work, "unmended", [f"read_rtlil {file}", "write_json circuit.json"])
        return cls.take(work, top)

    @classmethod
    def take(cls, work: Workspace, top: str) -> "Circuit":
        """From the file that `write_json circuit.json` has left."""
        design = json.loads(work.read("circuit.json"))
        (work.folder / "circuit.json").unlink()
        return cls(design, top)

    def write(self, work: Workspace, file: str) -> None:
        """As RTLIL, without what has become unused."""
        work.write("circuit.json", json.dumps(self.design))
        commands = ["read_json circuit.json", "opt_expr -keepdc", "opt_clean"]
        run_yosys(work, "mended", [*commands, f"write_rtlil {file}"])
        (work.folder / "circuit.json").unlink()

    def saved(self, work: Workspace, file: str) -> "Circuit":
        """Writes it, and gives what was written."""
        self.write(work, file)
        return self.read(work, file, self.top)

    def of_type(self, *kinds: str) -> dict[str, Json]:
        return {name: cell for name, cell in self.cells.items() if cell["type"] in kinds}

    def drivers(self) -> dict[Net, list[tuple[Json, int]]]:
        """Each with the net's position in the cell's output."""
        found: dict[Net, list[tuple[Json, int]]] = {}
        for cell in self.cells.values():
            for position, net in enumerate(nets_of(cell, "output")):
                found.setdefault(net, []).append((cell, position))
        return found

    def new_net(self) -> int:
        return next(self._nets)

    def add(self, kind: str, parameters: Mapping[str, int], like: Json, **pins: list[Net]) -> None:
        """A cell with the source line and module of the cell `like`. Its last pin is its output."""
        *inputs, output = pins
        self.is_changed = True
        name = f"$mended${self.new_net()}"
        while name in self.cells:
            name += "$"
        self.cells[name] = {
            "type": kind,
            "parameters": {key: f"{value:032b}" for key, value in parameters.items()},
            "attributes": {k: v for k, v in like["attributes"].items() if k in ("src", OWNER)},
            "port_directions": dict.fromkeys(inputs, "input") | {output: "output"},
            "connections": pins,
        }

    def select(self, like: Json, default: Net, choices: list[Net], selects: list[Net]) -> Net:
        """A multiplexer of one bit. At most one of `selects` is high."""
        if set(choices) == {default}:
            return default
        if (key := repr((default, choices, selects))) not in self._made:
            self._made[key] = net = self.new_net()
            kind, sizes = ("$pmux", {"S_WIDTH": len(selects)}) if selects[1:] else ("$mux", {})
            self.add(kind, {"WIDTH": 1} | sizes, like, A=[default], B=choices, S=selects, Y=[net])
        return self._made[key]

    def join(self, sources: Mapping[Net, Net]) -> None:
        """Puts each source in the place of its net, which has no driver."""

        def resolved(net: Net) -> Net:
            seen = set()
            while net in sources and net not in seen:
                seen.add(net)
                net = sources[net]
            return net

        if not sources:
            return
        self.is_changed = True
        wires = [*self.module["ports"].values(), *self.module["netnames"].values()]
        pins = (nets for cell in self.cells.values() for nets in cell["connections"].values())
        for nets in (*(wire["bits"] for wire in wires), *pins):
            nets[:] = map(resolved, nets)

    def named(self, nets: Iterable[Net]) -> dict[str, str | None]:
        """The designer's signals that hold `nets`, each with the place of its declaration."""
        wanted, found = set(nets), {}
        public = {n: wire for n, wire in self.module["netnames"].items() if not wire["hide_name"]}
        for name in sorted(public, key=lambda name: (name.count("."), len(name))):
            if wanted.intersection(public[name]["bits"]):
                wanted.difference_update(public[name]["bits"])
                found[name] = place_of(public[name])
        return found


def nets_of(cell: Json, direction: str) -> Iterator[Net]:
    for pin, nets in cell["connections"].items():
        if cell.get("port_directions", {}).get(pin) == direction:
            yield from nets


def choices_of(multiplexer: Json, position: int) -> list[Net]:
    """What one bit of a $mux or a $pmux may pass on, its default first."""
    pins = multiplexer["connections"]
    return [pins["A"][position], *pins["B"][position :: len(pins["Y"])]]


def place_of(thing: Json) -> str | None:
    """Flattening puts the places of the instances before the thing's own."""
    own = re.split(r"(?<=\d)\|", thing["attributes"].get("src", ""))[-1]
    found = re.match(r".+?:\d+", own)
    return found[0] if found else None
