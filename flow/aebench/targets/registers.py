"""What synthesis says has become of the RTL's registers. The proof takes it as a hint."""

import re
from collections.abc import Iterable, Mapping

from aebench.rtl.yosys import Json
from aebench.schema import Value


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


def _plain_name(name: str) -> str:
    """A name that needs no escaping in Verilog, SPEF, SAIF or Tcl."""
    return re.sub(r"[^A-Za-z0-9]+", "_", name).strip("_")


def plain_names(flip_flops: Iterable[str]) -> dict[str, str]:
    """A unique one for each."""
    taken: dict[str, str] = {}
    for rank, name in enumerate(sorted(flip_flops)):
        plain = _plain_name(name)
        usable = plain not in taken and re.fullmatch(r"[A-Za-z]\w*_reg", plain)
        taken[plain if usable else f"cell_{rank}"] = name
    return {name: plain for plain, name in taken.items()}


def signal_holders(module: Json, log: str, outputs: Mapping[int, Holder]) -> Holders:
    """`module` has the named signals and the inverters of the synthesis that gave `log`.

    `outputs` are the nets that its flip-flops drive.
    """
    holders = _CONSTANTS | dict(outputs.items())
    inverters = [
        cell["connections"] for cell in module["cells"].values() if cell["type"] == "$_NOT_"
    ]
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
