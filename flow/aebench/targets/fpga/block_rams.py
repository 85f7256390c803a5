"""Each family's block RAM as an instance of block_ram.sv, since Yosys's own models are empty.

The modes are those that Yosys uses. None has an output register.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from aebench.errors import DesignError
from aebench.rtl.yosys import Json
from aebench.targets.fpga.cells import Net

_WORD, _ADDRESS = 72, 16


@dataclass(frozen=True)
class _Port:
    """Nets and digits go from the lowest bit."""

    clock: Net
    enable: Net
    reset: Net = "0"
    read_address: Sequence[Net] = ()
    q: Sequence[Net] = ()
    write_address: Sequence[Net] = ()
    write: Sequence[Net] = ()
    data: Sequence[Net] = ()
    falling: bool = False
    async_reset: bool = False
    holds: bool = False
    reads_new: bool = False
    first: Sequence[str] = ""
    after_reset: Sequence[str] = ""


class _Cell:
    def __init__(self, cell: Json, gate: "Gate") -> None:
        self.type, self.gate = cell["type"], gate
        self._pins, self._parameters = cell["connections"], cell["parameters"]

    def bus(self, pin: str, width: int) -> list[Net]:
        """Pins that are left open are low."""
        nets = self._pins.get(pin) or [
            (self._pins.get(f"{pin}{i}") or "0")[0] for i in range(width)
        ]
        return [*nets, *"0" * width][:width]

    def net(self, pin: str) -> Net:
        return self.bus(pin, 1)[0]

    def text(self, parameter: str) -> str:
        return str(self._parameters.get(parameter, "")).strip()

    def number(self, parameter: str) -> int:
        return int(self.text(parameter), 2)

    def digits(self, parameter: str, width: int) -> str:
        return self.text(parameter)[::-1].replace("x", "0").ljust(width, "0")[:width]


# Adds a one-bit gate of Yosys's, with these inputs, and gives its output.
Gate = Callable[..., Net]
_Ram = tuple[str, list[_Port]]  # Its contents, and its ports.


def _word_address(bit_address: Sequence[Net], width: int) -> Sequence[Net]:
    """Parity bits have no address."""
    return bit_address[width.bit_length() - 1 :]


def _bit_enables(byte_enables: Sequence[Net], width: int) -> list[Net]:
    return [byte_enables[bit // 9] for bit in range(width)]


def _lattice(cell: _Cell) -> _Ram:
    rows = "".join(cell.digits(f"INITVAL_{row:02X}", 320) for row in range(64))
    contents = "".join(rows[start : start + 18] for start in range(0, len(rows), 20))
    data, q = (cell.bus(f"{pins}A", 18) + cell.bus(f"{pins}B", 18) for pins in ("DI", "DO"))

    def port(side: str, offset: int) -> _Port:
        width, address = cell.number(f"DATA_WIDTH_{side}"), cell.bus(f"AD{side}", 14)
        offset *= width < 36
        enables = [cell.net(f"WE{side}")]
        if width >= 18:
            enables = [cell.gate("$_AND_", A=enables[0], B=byte) for byte in address[: width // 9]]
        mode = cell.text(f"WRITEMODE_{side}")
        return _Port(
            clock=cell.net(f"CLK{side}"),
            enable=cell.net(f"CE{side}"),
            reset=cell.net(f"RST{side}"),
            read_address=_word_address(address, width),
            q=q[offset : offset + width],
            write_address=_word_address(address, width),
            write=_bit_enables(enables, width),
            data=data[offset : offset + width],
            falling=cell.text(f"CLK{side}MUX") == "INV",
            async_reset=cell.text("RESETMODE") == "ASYNC",
            holds=mode == "NORMAL",
            reads_new=mode == "WRITETHROUGH",
        )

    a, b = port("A", 0), port("B", 18)
    # With 36 bits, A only writes and B only reads, and they use each other's data pins.
    return contents, [replace(a, q=()), replace(b, write=(), data=())] if len(a.q) == 36 else [a, b]


def _with_parity(data: Sequence[Net], parity: Sequence[Net]) -> list[Net]:
    return [net for i, ninth in enumerate(parity) for net in (*data[8 * i : 8 * i + 8], ninth)]


def _xilinx(cell: _Cell) -> _Ram:
    if cell.text("RAM_EXTENSION_A") not in ("", "NONE"):
        raise DesignError("an array of more than 32,768 words cannot be simulated on this FPGA")
    blocks = 2 if cell.type == "RAMB36E1" else 1
    count = 2 * blocks  # The bytes of one side's data pins.

    def rows(prefix: str, number: int) -> str:
        return "".join(cell.digits(f"{prefix}_{row:02X}", 256) for row in range(number * blocks))

    def pins(way: str, side: str) -> list[Net]:
        return _with_parity(
            cell.bus(f"D{way}{side}D{way}", 8 * count), cell.bus(f"D{way}P{side}D{way}P", count)
        )

    def value(parameter: str, width: int) -> list[str]:
        digits, full = cell.digits(parameter, width), width // 9
        return list(map(str, _with_parity(digits, digits[8 * full :]) if full else digits))

    def port(side: str, names: str) -> _Port:
        clock, enable, reset, address, write = names.split()
        reads, writes = (cell.number(f"{way}_WIDTH_{side}") for way in ("READ", "WRITE"))
        # A simple dual-port RAM of the full width uses the data pins of both sides.
        read_sides, write_sides = ("AB" if n > 9 * count else side for n in (reads, writes))
        values = {
            name: [d for s in read_sides for d in value(f"{name}_{s}", reads // len(read_sides))]
            for name in ("INIT", "SRVAL")
        }
        nets, mode = cell.bus(address, 13 + blocks), cell.text(f"WRITE_MODE_{side}")
        return _Port(
            clock=cell.net(clock),
            enable=cell.net(enable),
            reset=cell.gate("$_AND_", A=cell.net(reset), B=cell.net(enable)),
            read_address=_word_address(nets, reads),
            q=[net for s in read_sides for net in pins("O", s)][:reads],
            write_address=_word_address(nets, writes),
            write=_bit_enables(cell.bus(write, 8), writes),
            data=[net for s in write_sides for net in pins("I", s)][:writes],
            holds=mode == "NO_CHANGE",
            reads_new=mode == "WRITE_FIRST",
            first=values["INIT"],
            after_reset=values["SRVAL"],
        )

    return "".join(map(str, _with_parity(rows("INIT", 64), rows("INITP", 8)))), [
        port("A", "CLKARDCLK ENARDEN RSTRAMARSTRAM ADDRARDADDR WEA"),
        port("B", "CLKBWRCLK ENBWREN RSTRAMB ADDRBWRADDR WEBWE"),
    ]


def _intel(cell: _Cell) -> _Ram:
    width, depth = cell.number("CFG_DBITS"), cell.number("CFG_ABITS")
    # The write enable is active low, but for the widest word.
    enable = cell.net("A1EN") if width == 40 else cell.gate("$_NOT_", A=cell.net("A1EN"))
    return cell.digits("INIT", width << depth), [
        _Port(
            clock=cell.net("CLK1"),
            enable="1",
            write_address=cell.bus("A1ADDR", depth),
            write=[enable] * width,
            data=cell.bus("A1DATA", width),
        ),
        _Port(
            clock=cell.net("CLK1"),
            enable=cell.net("B1EN"),
            read_address=cell.bus("B1ADDR", depth),
            q=cell.bus("B1DATA", width),
        ),
    ]


_READERS: Mapping[str, Callable[[_Cell], _Ram]] = {
    "DP16KD": _lattice,
    "RAMB18E1": _xilinx,
    "RAMB36E1": _xilinx,
    "MISTRAL_M10K": _intel,
}


def modelled(cell: Json, gate: Gate, spare_nets: Iterator[int]) -> Json:
    contents, ports = _READERS[cell["type"]](_Cell(cell, gate))

    def joined(field: str, width: int) -> list[Net]:
        return [net for port in ports for net in [*getattr(port, field), *"0" * width][:width]]

    def flags(field: str) -> str:
        return "".join(str(int(getattr(port, field))) for port in reversed(ports))

    def widths(field: str) -> str:
        return "".join(f"{len(getattr(port, field)):08b}" for port in reversed(ports))

    return {
        "type": "aebench_block_ram",
        "parameters": {
            "Bits": len(contents),
            "Contents": contents[::-1],
            "Parity": str(int(cell["type"] != "MISTRAL_M10K")),
            "ReadBits": widths("q"),
            "WriteBits": widths("data"),
            "Falling": flags("falling"),
            "AsyncReset": flags("async_reset"),
            "Holds": flags("holds"),
            "ReadsNew": flags("reads_new"),
            "First": "".join(map(str, joined("first", _WORD)))[::-1],
            "AfterReset": "".join(map(str, joined("after_reset", _WORD)))[::-1],
        },
        "connections": {
            **{pin: [getattr(port, pin) for port in ports] for pin in ("clock", "enable", "reset")},
            **{pin: joined(pin, _ADDRESS) for pin in ("read_address", "write_address")},
            **{pin: joined(pin, _WORD) for pin in ("write", "data")},
            "q": [net if isinstance(net, int) else next(spare_nets) for net in joined("q", _WORD)],
        },
    }
