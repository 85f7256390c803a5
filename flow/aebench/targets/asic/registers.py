"""What synthesis says has become of the RTL's registers. The proof takes it as a hint."""

import re
from collections.abc import Iterable

from aebench.rtl.yosys import Json
from aebench.schema import Value
from aebench.targets.asic.netlist.library import Library
from aebench.targets.asic.netlist.netlist import Netlist, plain_name, unmarked


class Holder(Value):
    """The flip-flop whose state is a bit. With none the bit is 0, or 1 if it is inverted."""

    flip_flop: str | None
    inverted: bool


# For each signal of the RTL that is stored or constant in part: its bits, from the lowest.
Holders = dict[str, list[Holder | None]]

# By the bits of Yosys's JSON, in which a net is a number.
_CONSTANTS: dict[int | str, Holder] = {
    digit: Holder(flip_flop=None, inverted=digit == "1") for digit in "01"
}


def flip_flop_names(cells: Iterable[tuple[str, str]], library: Library) -> dict[str, str]:
    """Plain and unique names for the registers among `cells`, which are names and types."""
    flip_flops = (n for n, kind in cells if kind in library.cells and library.cells[kind].storage)
    taken: dict[str, str] = {}
    for rank, name in enumerate(sorted(flip_flops)):
        plain = plain_name(name)
        usable = plain not in taken and re.fullmatch(r"[A-Za-z]\w*_reg", plain)
        taken[plain if usable else f"cell_{rank}"] = name
    return {name: plain for plain, name in taken.items()}


def find_holders(module: Json, log: str, library: Library) -> Holders:
    """`module` has the named signals, flip-flops and inverters of the synthesis that gave `log`."""
    cells = module["cells"]
    holders = dict(_CONSTANTS)
    names = flip_flop_names(((name, cell["type"]) for name, cell in cells.items()), library)
    for name, plain in names.items():
        cell = library.cells[cells[name]["type"]]
        assert cell.storage
        for pin, function in cell.outputs.items():
            negations = function.count("~") + (f"{{{cell.storage.inverted_state}}}" in function)
            for bit in cells[name]["connections"].get(pin, []):
                holders[bit] = Holder(flip_flop=plain, inverted=negations % 2 == 1)
    inverters = [cell["connections"] for cell in cells.values() if cell["type"] == "$_NOT_"]
    while behind := [p for p in inverters if p["A"][0] in holders and p["Y"][0] not in holders]:
        for pins in behind:
            source = holders[pins["A"][0]]
            holders[pins["Y"][0]] = Holder(flip_flop=source.flip_flop, inverted=not source.inverted)
    signals = {
        name: [holders.get(bit) for bit in wire["bits"]]
        for name, wire in module["netnames"].items()
    }
    _restore_arrays(signals, log)
    return {name: bits for name, bits in signals.items() if any(bits)}


def as_named_in(netlist: Netlist, holders: Holders) -> Holders:
    """With the mark that some registers get after mapping."""
    names = {unmarked(i.name): i.name for i in netlist.instances if unmarked(i.name) != i.name}

    def renamed(holder: Holder | None) -> Holder | None:
        name = holder and names.get(holder.flip_flop or "")
        return Holder(flip_flop=name, inverted=holder.inverted) if holder and name else holder

    return {signal: [*map(renamed, bits)] for signal, bits in holders.items()}


def _restore_arrays(signals: Holders, log: str) -> None:
    """Yosys drops an array's constant columns, and joins words that are always used together."""

    def words(array: str) -> dict[int, str]:
        found = (re.fullmatch(rf"{re.escape(array)}\[(-?\d+)\]", name) for name in signals)
        return {int(word[1]): word[0] for word in found if word}

    for line in reversed(log.splitlines()):
        if found := re.match(r"Widening base width of memory (\S+) .* by factor (\d+)", line):
            array, factor = found[1], int(found[2])
            for address, bits in [(at, signals.pop(name)) for at, name in words(array).items()]:
                width = len(bits) // factor
                for part in range(factor):
                    signals[f"{array}[{address * factor + part}]"] = bits[part * width :][:width]
    lanes = re.findall(r"(?m)^[^.\s]+\.(\S+): removing const-([01x]) lane (\d+)", log)
    for array, value, lane in lanes:
        for name in words(array).values():
            signals[name].insert(int(lane), _CONSTANTS.get(value))
