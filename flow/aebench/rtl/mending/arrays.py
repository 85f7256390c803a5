"""Makes registers of an array that several clocks write, such as one with a clock gate per word.

Yosys can map an array to flip-flops only if all its write ports have one clock.
"""

from collections import defaultdict

from aebench.errors import DesignError
from aebench.rtl.mending.circuit import Circuit, Net, place_of
from aebench.rtl.yosys import Json


def split_arrays(circuit: Circuit) -> None:
    ports: dict[str, dict[str, Json]] = defaultdict(dict)
    for name, cell in circuit.of_type("$memwr_v2", "$memrd_v2", "$meminit_v2").items():
        ports[cell["parameters"]["MEMID"].removeprefix("\\")][name] = cell
    for array, cells in ports.items():
        writers = [cell for cell in cells.values() if cell["type"] == "$memwr_v2"]
        if len(set(map(_clock, writers))) < 2:
            continue
        writers.sort(key=lambda cell: _number(cell, "PORTID"))
        shape = circuit.module["memories"].pop(array)
        addresses = range(shape["start_offset"], shape["start_offset"] + shape["size"])
        words: dict[int, list[Net]] = {at: ["x"] * shape["width"] for at in addresses}
        for name, cell in cells.items():
            del circuit.cells[name]
            if cell["type"] == "$meminit_v2":
                _initialise(words, cell)
        for address, word in words.items():
            _store(circuit, f"{array}[{address}]", word, address, writers)
        for cell in cells.values():
            if cell["type"] == "$memrd_v2":
                _read(circuit, words, cell)


def _initialise(words: dict[int, list[Net]], cell: Json) -> None:
    pins, width = cell["connections"], _number(cell, "WIDTH")
    first = int("".join(reversed(pins["ADDR"])), 2)
    for position, value in enumerate(pins["DATA"]):
        if pins["EN"][position % width] == "1":
            words[first + position // width][position % width] = value


def _store(circuit: Circuit, name: str, word: list[Net], address: int, writers: list[Json]) -> None:
    """Gives a flip-flop to each bit of `word` that may be written."""
    hits = [(port, hit) for port in writers if (hit := _hit(circuit, port, address)) != "0"]
    for at in range(len(word)):
        ports = [(port, hit) for port, hit in hits if port["connections"]["EN"][at] != "0"]
        if not ports:
            continue
        if len({_clock(port) for port, _ in ports}) > 1:
            places = ", ".join(sorted({place_of(port) or "?" for port, _ in ports}))
            raise DesignError(
                f"the RTL has a register with several clocks: {name} ({places})\n"
                "Write each word of an array at one edge of one clock."
            )
        word[at] = circuit.new_net()
        data: Net = word[at]
        for port, hit in ports:
            pins = port["connections"]
            enable = circuit.select(port, "0", [pins["EN"][at]], [hit])
            data = circuit.select(port, data, [pins["DATA"][at]], [enable])
        clock, polarity = _clock(port)
        sizes = {"WIDTH": 1, "CLK_POLARITY": polarity}
        circuit.add("$dff", sizes, port, CLK=[clock], D=[data], Q=[word[at]])
    circuit.module["netnames"][name] = {"hide_name": 0, "bits": word, "attributes": {}}


def _hit(circuit: Circuit, port: Json, address: int) -> Net:
    """Whether the port has that address."""
    nets = port["connections"]["ADDR"]
    if address >= 2 ** len(nets):
        return "0"
    digits: list[Net] = [str(address >> at & 1) for at in range(len(nets))]
    if all(isinstance(net, str) for net in nets):
        return str(int(nets == digits))
    sizes = {"A_WIDTH": len(nets), "B_WIDTH": len(nets), "Y_WIDTH": 1, "A_SIGNED": 0, "B_SIGNED": 0}
    circuit.add("$eq", sizes, port, A=nets, B=digits, Y=[hit := circuit.new_net()])
    return hit


def _read(circuit: Circuit, words: dict[int, list[Net]], port: Json) -> None:
    pins = port["connections"]
    selects, width = pins["ADDR"][: (len(words) - 1).bit_length() or 1], len(pins["DATA"])
    rows: list[list[Net]] = [["x"] * width] * 2 ** len(selects)
    for address in sorted(words, reverse=True):
        rows[address % len(rows)] = words[address]
    sizes = {"WIDTH": width, "S_WIDTH": len(selects)}
    table = [net for row in rows for net in row]
    circuit.add("$bmux", sizes, port, A=table, S=selects, Y=pins["DATA"])


def _clock(port: Json) -> tuple[Net, int]:
    return port["connections"]["CLK"][0], _number(port, "CLK_POLARITY")


def _number(cell: Json, parameter: str) -> int:
    return int(cell["parameters"][parameter], 2)
