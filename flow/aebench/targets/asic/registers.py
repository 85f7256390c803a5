"""The flip-flops of a standard-cell netlist, and the registers of the RTL that they hold."""

from collections.abc import Iterable

from aebench.rtl.yosys import Json
from aebench.targets.asic.netlist.library import Library
from aebench.targets.asic.netlist.netlist import Netlist, unmarked
from aebench.targets.registers import Holder, Holders, plain_names, signal_holders


def flip_flop_names(cells: Iterable[tuple[str, str]], library: Library) -> dict[str, str]:
    """Plain and unique names for the registers among `cells`, which are names and types."""
    return plain_names(
        n for n, kind in cells if kind in library.cells and library.cells[kind].storage
    )


def find_holders(module: Json, log: str, library: Library) -> Holders:
    """`module` has the named signals, flip-flops and inverters of the synthesis that gave `log`."""
    cells = module["cells"]
    outputs = {}
    names = flip_flop_names(((name, cell["type"]) for name, cell in cells.items()), library)
    for name, plain in names.items():
        cell = library.cells[cells[name]["type"]]
        assert cell.storage
        for pin, function in cell.outputs.items():
            negations = function.count("~") + (f"{{{cell.storage.inverted_state}}}" in function)
            for bit in cells[name]["connections"].get(pin, []):
                outputs[bit] = Holder(flip_flop=plain, inverted=negations % 2 == 1)
    return signal_holders(module, log, outputs)


def as_named_in(netlist: Netlist, holders: Holders) -> Holders:
    """With the mark that some registers get after mapping."""
    names = {unmarked(i.name): i.name for i in netlist.instances if unmarked(i.name) != i.name}

    def renamed(holder: Holder | None) -> Holder | None:
        name = holder and names.get(holder.flip_flop or "")
        return Holder(flip_flop=name, inverted=holder.inverted) if holder and name else holder

    return {signal: [*map(renamed, bits)] for signal, bits in holders.items()}
