"""From the elaborated RTL to library cells, with Yosys and ABC."""

from dataclasses import replace

from aebench.engine.steps import File, Result, Steps, step
from aebench.engine.workspace import Workspace
from aebench.rtl.hierarchy import BOUNDARY
from aebench.rtl.yosys import run_yosys, take_module
from aebench.targets.asic.netlist.library import Library
from aebench.targets.asic.netlist.netlist import (
    HIGH,
    KEPT,
    LOW,
    Instance,
    Netlist,
    take_json,
)
from aebench.targets.asic.pdk import Pdk
from aebench.targets.asic.registers import Holders, find_holders, flip_flop_names

GENERIC = "generic.il"


def generic_gates(steps: Steps, elaborated: File, top: str, pdk: Pdk, library: Library) -> File:
    """Yosys's own gates between the library's flip-flops."""
    return _synthesised(steps, elaborated, top, pdk, library).file(GENERIC)


def register_holders(
    steps: Steps, elaborated: File, top: str, pdk: Pdk, library: Library
) -> Holders:
    """No later step adds, renames or inverts a flip-flop, so this holds at every stage."""
    return _synthesised(steps, elaborated, top, pdk, library).value


def _synthesised(
    steps: Steps, elaborated: File, top: str, pdk: Pdk, library: Library
) -> Result[Holders]:
    banned = [
        n for n, cell in library.cells.items() if cell.flip_flop and not pdk.technology.may_use(n)
    ]
    return _synthesise(steps, elaborated, top, pdk.liberty["typical"], library, banned)


@step("Synthesise generic gates", tools=["yosys"])
def _synthesise(
    work: Workspace, elaborated: File, top: str, liberty: File, library: Library, banned: list[str]
) -> Holders:
    work.link("elaborated.il", elaborated.path)
    work.link("cells.lib", liberty.path)
    commands = [
        "read_rtlil elaborated.il",
        # Else Yosys cuts an address to the array's size, and a write beyond its end wraps around.
        *(["memory_collect"] if "cell $memwr" in work.read("elaborated.il") else []),
        # State machines keep the encoding that their designer chose.
        f"synth -top {top} -flatten -noabc -nofsm -noshare -nordff",
        "setattr -unset init",  # Of memories, which have just become flip-flops.
        "rename -wire -suffix _reg t:$_*FF*",
        "dfflibmap -liberty cells.lib " + " ".join(f"-dont_use {cell}" for cell in banned),
        "design -save named",
        "setundef -zero",
        "opt_clean -purge",
        f"write_rtlil {GENERIC}",
        "design -load named",
        "json -o named.json w:* w:$* %d c:* t:$* %d t:$_NOT_",
    ]
    run_yosys(work, "synthesis", commands)
    return find_holders(take_module(work, "named.json", top), work.read("synthesis.log"), library)


def map_to_cells(
    work: Workspace, generic: File, genlib: File, top: str, script: str, library: Library
) -> Netlist:
    """Runs an ABC `script`. The result has no buffers, and may have constant nets."""
    work.write("recipe.abc", script.replace("; ", "\n") + "\n")
    commands = [
        f"read_rtlil {generic.path}",
        f"abc -genlib {genlib.path} -script {work.folder / 'recipe.abc'}",
        "opt_clean -purge",
        "write_json mapped.json",
    ]
    run_yosys(work, "mapping", commands)
    return _tidy(take_json(work, "mapped.json", top), library)


def _tidy(netlist: Netlist, library: Library) -> Netlist:
    """Gives flip-flops plain and unique names, and turns ABC's constant gates into constants."""
    constants = {
        instance.pins["Y"]: {"ZERO": LOW, "ONE": HIGH}[instance.cell]
        for instance in netlist.instances
        if instance.cell in ("ZERO", "ONE")
    }
    names = flip_flop_names(((each.name, each.cell) for each in netlist.instances), library)
    instances = []
    for index, instance in enumerate(netlist.instances):
        if instance.cell in ("ZERO", "ONE"):
            continue
        name = names.get(instance.name, f"{KEPT if instance.cell == BOUNDARY else 'cell'}{index}")
        pins = {pin: constants.get(net, net) for pin, net in instance.pins.items()}
        instances.append(Instance(name, instance.cell, pins))
    terminals = [replace(t, net=constants.get(t.net, t.net)) for t in netlist.terminals]
    return Netlist(netlist.top, tuple(terminals), tuple(instances))
