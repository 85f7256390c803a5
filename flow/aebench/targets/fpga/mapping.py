"""From the elaborated RTL to a family's cells, with Yosys and ABC."""

import json
import re
from collections.abc import Iterable
from pathlib import Path

from aebench.catalog.reading.inert import BLOCK_RAM
from aebench.engine.steps import File, step
from aebench.engine.workspace import Workspace
from aebench.errors import DesignError, Message
from aebench.rtl.yosys import Json, attempt_yosys, run_yosys, take_module
from aebench.schema import Value
from aebench.targets.fpga.cells import tidied
from aebench.targets.fpga.families import Family
from aebench.targets.registers import Holder, Holders, plain_names, signal_holders

MAPPED, NETLIST = "netlist.json", "netlist.v"

_LOG = "synthesis.log"
_LARGE_ARRAY_BITS = 256


class Mapped(Value):
    holders: Holders
    notes: tuple[Message, ...]


@step("Map to the FPGA's cells", tools=["yosys"])
def map_to_cells(work: Workspace, elaborated: File, top: str, family: Family) -> Mapped:
    """Gives the netlist as the files MAPPED and NETLIST."""
    work.link("elaborated.il", elaborated.path)
    work.link("front.v", Path(__file__).with_name("front.v"))
    text = work.read("elaborated.il")
    if not family.latches and re.search(r"cell \$(a?dlatch|_DLATCH)", text):
        raise DesignError(
            "the RTL has a latch, and this FPGA has none; `aebench verify` names each.\n"
            "Use flip-flops with enables, or `--tech xc6v`."
        )
    # A block RAM takes in a register. If none results, all registers must stay where they are.
    in_ram = "\n  memory " in text and _fills_block_ram(work, top, family)
    stored = _selection((*family.flip_flops, *family.latches))
    commands = [
        *_coarse(top, family, in_ram),
        "tee -q -o arrays.txt dump t:$mem_v2",
        *family.to_flip_flops,
        f"rename -wire -suffix _reg {stored}",
        f"rename -enumerate -pattern unnamed%_reg {stored}",
        f"json -o named.json {top}/w:* {top}/w:$* %d {stored} {top}/t:$_NOT_",
        *family.to_luts,
        "opt_clean -purge",
        f"json -o mapped.json {top}",
    ]
    outcome = attempt_yosys(work, "synthesis", commands)
    log = work.read(_LOG)
    if found := re.search(r"FF \w+\.(\S+) \(type \S+ cannot be legalized: (.*)", log):
        raise work.failure(f"this FPGA has no cell for the register {found[1]}: {found[2]}", _LOG)
    if outcome.status:
        raise work.failure(f"Yosys {outcome.describe()}", _LOG)

    named = take_module(work, "named.json", top)
    outputs = {
        n: c["connections"]["Q"][0] for n, c in named["cells"].items() if c["type"][0] != "$"
    }
    names = plain_names(outputs)
    holders = {net: Holder(flip_flop=names[cell], inverted=False) for cell, net in outputs.items()}
    module = tidied(take_module(work, "mapped.json", top), names)
    write_module(work, MAPPED, top, module)
    run_yosys(work, "netlist", [f"read_json {MAPPED}", f"write_verilog -noattr {NETLIST}"])
    notes = _array_notes(work.read("arrays.txt"))
    return Mapped(holders=signal_holders(named, log, holders), notes=notes)


def write_module(work: Workspace, name: str, top: str, module: Json) -> None:
    work.write(name, json.dumps({"modules": {top: module}}))


def read_module(netlist: File) -> Json:
    modules: dict[str, Json] = json.loads(netlist.path.read_bytes())["modules"]
    (module,) = modules.values()
    return module


def _coarse(top: str, family: Family, in_ram: bool) -> list[str]:
    # State machines keep the encoding that their designer chose.
    options = f"-lut {family.lut_inputs} -nofsm -noshare{'' if in_ram else ' -nordff'}"
    to_block_rams = [f'setattr -set ram_style "block" a:{BLOCK_RAM}', *family.to_block_rams]
    return [
        "read_rtlil elaborated.il",
        "techmap -map front.v",
        f"hierarchy -top {top}",
        *family.read_cells,
        # Else Yosys cuts an address to the array's size, and a write beyond its end wraps around.
        "memory_collect",
        f"synth {options} -run coarse:fine",
        *(to_block_rams if in_ram else ()),
    ]


def _fills_block_ram(work: Workspace, top: str, family: Family) -> bool:
    listing = f"select -write rams.txt {_selection(family.block_rams)}"
    outcome = attempt_yosys(work, "memories", [*_coarse(top, family, in_ram=True), listing])
    if found := re.search(
        r"no valid mapping found for memory \w+\.(\S+)", work.read("memories.log")
    ):
        raise work.failure(
            f"the array {found[1]} asks for block RAM, but none has its ports.\n"
            "A block RAM reads into a register, and is written at the clock's edge alone.",
            "memories.log",
        )
    if outcome.status:
        raise work.failure(f"Yosys {outcome.describe()}", "memories.log")
    return bool(work.read("rams.txt"))


def _selection(kinds: Iterable[str]) -> str:
    return " ".join(f"t:{kind}" for kind in kinds)


def _array_notes(dump: str) -> tuple[Message, ...]:
    """Of the writable arrays that another tool would have put into LUT RAM."""
    notes = []
    for cell in dump.split("cell $mem_v2 ")[1:]:
        values = dict(re.findall(r"parameter (?:signed )?\\(\w+) (\S+)", cell))
        bits, name = int(values["SIZE"]) * int(values["WIDTH"]), cell.split()[0].lstrip("\\")
        if int(values["WR_PORTS"]) and bits >= _LARGE_ARRAY_BITS:
            notes.append(Message(f"The array {name} takes {bits} flip-flops: LUT RAM is not used."))
    return tuple(notes)
