"""From the elaborated RTL to library cells, with Yosys and ABC."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from aebench.engine.steps import File, Result, Steps, step
from aebench.engine.workspace import Workspace
from aebench.errors import DesignError
from aebench.rtl.hierarchy import BOUNDARY
from aebench.rtl.yosys import attempt_yosys, run_yosys, take_module
from aebench.targets.asic.clock_gates import with_clock_gates
from aebench.targets.asic.instantiated import HIDDEN, hiding_commands
from aebench.targets.asic.netlist.clocks import asynchronous_pins, outputs_of
from aebench.targets.asic.netlist.library import Library
from aebench.targets.asic.netlist.netlist import (
    HIGH,
    KEPT,
    LOW,
    Instance,
    Netlist,
    take_json,
)
from aebench.targets.asic.optimiser.elements import Element
from aebench.targets.asic.optimiser.program import Optimiser
from aebench.targets.asic.pdk import Pdk
from aebench.targets.asic.registers import find_holders, flip_flop_names
from aebench.targets.asic.timing.constraints import Constraints
from aebench.targets.asic.unclocked import with_unclocked_marked
from aebench.targets.registers import Holders

GENERIC = "generic.il"


def generic_gates(steps: Steps, elaborated: File, top: str, pdk: Pdk, library: Library) -> File:
    """Yosys's own gates between the library's flip-flops and latches."""
    return _synthesised(steps, elaborated, top, pdk, library).file(GENERIC)


def register_holders(
    steps: Steps, elaborated: File, top: str, pdk: Pdk, library: Library
) -> Holders:
    """No later step adds, renames or inverts a flip-flop, so this holds at every stage."""
    return _synthesised(steps, elaborated, top, pdk, library).value


def _synthesised(
    steps: Steps, elaborated: File, top: str, pdk: Pdk, library: Library
) -> Result[Holders]:
    usable = [name for name in library.cells if pdk.technology.may_use(name)]
    return _synthesise(steps, elaborated, top, pdk.liberty["typical"], library, usable)


@step("Synthesise generic gates", tools=["yosys"])
def _synthesise(
    work: Workspace, elaborated: File, top: str, liberty: File, library: Library, usable: list[str]
) -> Holders:
    work.link("elaborated.il", elaborated.path)
    work.link("cells.lib", liberty.path)
    elaboration = work.read("elaborated.il")
    # The optimiser can time a latch like a gate only if it has one output.
    banned = [
        name
        for name, cell in library.cells.items()
        if cell.storage and (name not in usable or (cell.kind == "latch" and len(cell.outputs) > 1))
    ]
    offered = (library.cells[name] for name in usable if name not in banned)
    lacks_reset_latch = "cell $adlatch " in elaboration and not any(
        cell.kind == "latch" and asynchronous_pins(cell) for cell in offered
    )
    work.link("reset_latch.v", Path(__file__).with_name("reset_latch.v"))
    work.link("async_load.v", Path(__file__).with_name("async_load.v"))
    commands = [
        "read_rtlil elaborated.il",
        *(hiding_commands(work, library, usable) if "cell $lut " in elaboration else []),
        # Else Yosys cuts an address to the array's size, and a write beyond its end wraps around.
        *(["memory_collect"] if "cell $memwr" in elaboration else []),
        # State machines keep the encoding that their designer chose.
        f"synth -top {top} -flatten -noabc -nofsm -noshare -nordff",
        "setattr -unset init",  # Of memories, which have just become flip-flops.
        *(["techmap -map reset_latch.v", "techmap"] if lacks_reset_latch else []),
        "dffunmap t:$_ALDFFE_*",
        "techmap -map async_load.v -map +/techmap.v t:$_ALDFF_*",
        "rename -wire -suffix _reg t:$_*FF* t:$_DLATCH*",
        "dfflibmap -liberty cells.lib " + " ".join(f"-dont_use {cell}" for cell in banned),
        "design -save named",
        "setundef -zero",
        "opt_clean -purge",
        f"write_rtlil {GENERIC}",
        "design -load named",
        "json -o named.json w:* w:$* %d c:* t:$* %d t:$_NOT_",
    ]
    outcome, log = attempt_yosys(work, "synthesis", commands), work.read("synthesis.log")
    if found := re.search(r"FF \w+\.(\S+?)(?:_reg)? \(type \S+ cannot be legalized: (.*)", log):
        raise work.failure(
            f"the library has no cell for the register {found[1]}: {found[2]}\n"
            "Choose another technology, or make it a flip-flop whose reset gives a constant.",
            "synthesis.log",
        )
    if outcome.status:
        raise work.failure(f"Yosys {outcome.describe()}", "synthesis.log")
    return find_holders(take_module(work, "named.json", top), log, library)


def map_to_cells(
    work: Workspace,
    generic: File,
    optimiser: Optimiser,
    top: str,
    script: str,
    library: Library,
    ports: Constraints,
) -> Netlist:
    """Runs an ABC `script`. The result has no buffers but kept ones, and may have constant nets."""
    work.write("recipe.abc", script.replace("; ", "\n") + "\n")
    commands = [
        f"read_rtlil {generic.path}",
        f"abc -genlib {optimiser.genlib.path} -script {work.folder / 'recipe.abc'}",
        "opt_clean -purge",
        "write_json mapped.json",
    ]
    run_yosys(work, "mapping", commands)
    netlist = _tidy(take_json(work, "mapped.json", top), library, optimiser.elements)
    netlist = with_clock_gates(netlist, ports.clock_port, library, optimiser.elements)
    netlist = _without_unread(netlist, library)
    return with_unclocked_marked(netlist, ports.clock_port, ports.reset_port, library)


def _without_unread(netlist: Netlist, library: Library) -> Netlist:
    """ABC may find that no output depends on a register, but it removes only logic."""
    drivers = {
        net: instance
        for instance in netlist.instances
        for net in outputs_of(instance, library.cells[instance.cell])
    }
    read, frontier = set(), [t.net for t in netlist.terminals if not t.is_input]
    while frontier:
        if (instance := drivers.get(frontier.pop())) and instance.name not in read:
            read.add(instance.name)
            frontier += instance.pins.values()
    return replace(netlist, instances=tuple(i for i in netlist.instances if i.name in read))


def _tidy(netlist: Netlist, library: Library, elements: Sequence[Element]) -> Netlist:
    """Gives cells plain and unique names, and turns ABC's constant gates into constants."""
    constants = {
        instance.pins["Y"]: {"ZERO": LOW, "ONE": HIGH}[instance.cell]
        for instance in netlist.instances
        if instance.cell in ("ZERO", "ONE")
    }
    names = flip_flop_names(((each.name, each.cell) for each in netlist.instances), library)
    buffer = next(e for e in elements if (e.kind, len(e.inputs), e.truth) == ("logic", 1, 0b10))
    instances = []
    for index, instance in enumerate(netlist.instances):
        cell, name = instance.cell, names.get(instance.name, f"cell{index}")
        pins = {pin: constants.get(net, net) for pin, net in instance.pins.items()}
        if cell == BOUNDARY:
            cell, name = buffer.cell, f"{KEPT}{index}"
            pins = {buffer.inputs[0]: pins["A"], str(buffer.output): pins["Y"]}
        elif cell.startswith(HIDDEN):
            cell, name = cell.removeprefix(HIDDEN), f"{KEPT}{index}"
        elif cell.startswith("$"):
            raise DesignError(f"synthesis left a cell that the library does not offer: {cell}")
        if cell not in ("ZERO", "ONE"):
            instances.append(Instance(name, cell, pins))
    terminals = [replace(t, net=constants.get(t.net, t.net)) for t in netlist.terminals]
    return Netlist(netlist.top, tuple(terminals), tuple(instances))
